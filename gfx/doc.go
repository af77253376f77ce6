// Package gfx draws in two dimensions: images, shapes, text and particles,
// through a camera, onto the window or into an image.
//
// A title draws on a [Canvas] in logical units, whatever the size of the
// window. The canvas turns each call into triangles in real pixels, so edges
// and text stay sharp at any scale, and gathers consecutive triangles that share
// a texture into one draw call. Small images share textures, as do all shapes
// and letters, so a frame needs few calls and no planning. Drawing allocates
// nothing once it is warm.
//
// A [Device] owns the textures and hands out the canvas each frame. It sits on a
// [Backend], which the platform provides. A device, and everything made from it,
// belongs to the main thread; [Prepare], [ParseFont], [NewPixelFont] and
// [TextStyle.Measure] are safe anywhere.
package gfx
