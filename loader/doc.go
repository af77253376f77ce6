// Package loader streams assets in while the game goes on drawing.
//
// Ask a [Group] for a file with [Load] and you have a [Handle] at once; its Get
// returns nil until the asset is in. Workers read and decode on other goroutines.
// What they finish becomes visible at one point of the frame, [Loader.Update],
// which also uploads textures, in slices that fit a budget of time. So nothing
// changes while a state updates or draws, and no callback needs a lock.
//
// A group owns what it asked for, and knows how far along that is. Each state of
// a game has one, which is released when the state leaves. Groups that ask for
// the same file share one copy, and the last to let go frees it.
//
// Files are told by content. These types are built in, and [NewDecoder] adds more:
//
//	gfx.Image                 PNG, JPEG, BMP, GIF, WebP
//	gfx.Font                  TTF, OTF
//	gfx.Sheet                 Aseprite's JSON, with its image
//	gfx.TileMap               Tiled's TMX and JSON, with its tilesets and images
//	audio.Sound, audio.Music  WAV, Ogg Vorbis, MP3, FLAC
//
// A loader, its groups and its handles belong to the main thread.
package loader
