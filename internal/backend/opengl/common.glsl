// Both stages start with this. ESC_SHADED is defined if there is a shader, and ESC_VECTORS if its uniforms do not fit in a vertex.
// The prefix esc_ keeps these names apart from the shader's own.
#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D; // GLSL 3.30 forbids this, and AMD's drivers enforce that
#endif

uniform vec4 esc_values[10];

#define esc_targetSize esc_values[0].xy
// OpenGL's y is ours times esc_ySign plus esc_yOffset, and the other way round.
#define esc_ySign esc_values[0].z
#define esc_yOffset esc_values[0].w
#define esc_posOrigin esc_values[1].xy
#define esc_posPerPixel esc_values[1].z
#define esc_textureSize(image) esc_values[2 + 2 * image].xy
// This is 1 if the texture's colour is multiplied by its alpha, and otherwise 0.
#define esc_multiplied(image) esc_values[2 + 2 * image].z
// This is the corner and the size, in pixels, of images 1 to 3.
#define esc_area(image) esc_values[3 + 2 * image]
