// The scenes in plain C on the SDL2 renderer: what they cost with no framework on top.
// SDL_RENDER_DRIVER selects the renderer. "latency tuned" draws on each event
// instead of at 60 Hz, and "latency vsync" leaves the pace to the present.
#define _GNU_SOURCE
#include <SDL.h>
#include <glob.h>
#include <math.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { WIDTH = 640, HEIGHT = 360, SPRITE = 16, BACKGROUND = 0x203040, WHITE = 0xffffff };

static SDL_Renderer *renderer;
static bool software;

static void fail(const char *why) {
	fprintf(stderr, "floor: %s\n", why);
	exit(1);
}

static void set_colour(int rgb) { SDL_SetRenderDrawColor(renderer, rgb >> 16, rgb >> 8, rgb, 255); }

static void clear(int rgb) {
	set_colour(rgb);
	SDL_RenderClear(renderer);
}

static void fill(int x, int y, int w, int h, int rgb) {
	set_colour(rgb);
	SDL_RenderFillRect(renderer, &(SDL_Rect){x, y, w, h});
}

static bool running(void) {
	for (SDL_Event e; SDL_PollEvent(&e);)
		if (e.type == SDL_QUIT) return false;
	return true;
}

// Sleeps to the next absolute 60 Hz deadline; a late frame restarts the schedule.
static void await_tick(void) {
	static int64_t deadline;
	struct timespec t;
	clock_gettime(CLOCK_MONOTONIC, &t);
	int64_t now = t.tv_sec * 1000000000LL + t.tv_nsec;
	deadline = SDL_max(deadline + 1000000000 / 60, now);
	t = (struct timespec){deadline / 1000000000, deadline % 1000000000};
	clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &t, NULL);
}

static void pace(void) {
	for (int frame = 0; running(); frame++) {
		clear(BACKGROUND);
		fill(frame * 2 % (WIDTH - 32), 164, 32, 32, WHITE);
		SDL_RenderPresent(renderer);
		await_tick();
	}
}

static void idle(void) {
	SDL_Event e = {.type = SDL_WINDOWEVENT};
	do {
		if (e.type != SDL_WINDOWEVENT) continue;
		clear(BACKGROUND);
		for (int i = 0; i < 5; i++) {
			fill(220, 60 + i * 50, 200, 40, 0x406080);
			fill(260, 76 + i * 50, 120, 8, WHITE);
		}
		SDL_RenderPresent(renderer);
	} while (SDL_WaitEvent(&e) && e.type != SDL_QUIT);
}

static void latency(const char *pacing) {
	while (running()) {
		clear(SDL_GetKeyboardState(NULL)[SDL_SCANCODE_SPACE] ? WHITE : 0);
		SDL_RenderPresent(renderer);
		if (!strcmp(pacing, "tuned")) SDL_WaitEvent(NULL);
		else if (strcmp(pacing, "vsync")) await_tick();
	}
}

static SDL_Texture *new_texture(int w, int h, Uint32 format, const void *pixels) {
	SDL_Texture *t = SDL_CreateTexture(renderer, format, SDL_TEXTUREACCESS_STATIC, w, h);
	if (!t || SDL_UpdateTexture(t, NULL, pixels, w * 4)) fail(SDL_GetError());
	SDL_SetTextureBlendMode(t, SDL_BLENDMODE_BLEND);
	return t;
}

static float random_unit(void) {
	static uint64_t state = 1;
	state = state * 16807 % 2147483647;
	return state / 2147483647.0;
}

static void sprites(int n) {
	Uint32 disc[SPRITE * SPRITE];
	for (int i = 0; i < SPRITE * SPRITE; i++) {
		double cover = 1 - hypot(i % SPRITE - 7.5, i / SPRITE - 7.5) / 8;
		disc[i] = (Uint32)(fmax(cover, 0) * 255) << 24 | 0xffa040;
	}
	SDL_Texture *texture = new_texture(SPRITE, SPRITE, SDL_PIXELFORMAT_ARGB8888, disc);

	struct { float x, y, dx, dy; } *all = calloc(n, sizeof *all), *s;
	SDL_Vertex *vertices = calloc(n, 4 * sizeof *vertices);
	int *indices = calloc(n, 6 * sizeof *indices);
	if (!all || !vertices || !indices) fail("bad sprite count");
	for (int i = 0; i < n; i++) {
		all[i].x = random_unit() * (WIDTH - SPRITE);
		all[i].y = random_unit() * (HEIGHT - SPRITE);
		all[i].dx = random_unit() * 4 - 2;
		all[i].dy = random_unit() * 4 - 2;
		for (int k = 0; k < 4; k++)
			vertices[i * 4 + k] = (SDL_Vertex){.color = {255, 255, 255, 255}, .tex_coord = {k % 2, k / 2}};
		for (int k = 0; k < 6; k++) indices[i * 6 + k] = i * 4 + (int[]){0, 1, 2, 2, 1, 3}[k];
	}
	while (running()) {
		clear(BACKGROUND);
		for (int i = 0; i < n; i++) {
			s = &all[i];
			s->x += s->dx;
			s->y += s->dy;
			if (s->x < 0 || s->x > WIDTH - SPRITE) s->dx = -s->dx;
			if (s->y < 0 || s->y > HEIGHT - SPRITE) s->dy = -s->dy;
			if (software) { // its blitter is much faster than its triangle rasteriser
				SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){s->x, s->y, SPRITE, SPRITE});
				continue;
			}
			for (int k = 0; k < 4; k++)
				vertices[i * 4 + k].position = (SDL_FPoint){s->x + k % 2 * SPRITE, s->y + k / 2 * SPRITE};
		}
		if (!software) SDL_RenderGeometry(renderer, texture, vertices, n * 4, indices, n * 6);
		SDL_RenderPresent(renderer);
	}
}

typedef struct {
	png_image png;
	void *pixels;
	SDL_atomic_t decoded;
	SDL_Texture *texture;
} Asset;

static glob_t files;
static Asset *assets;
static SDL_atomic_t next_file;
static SDL_sem *room; // bounds the decoded images that wait for upload

static int decode_files(void *unused) {
	(void)unused;
	for (;;) {
		SDL_SemWait(room);
		size_t i = SDL_AtomicAdd(&next_file, 1);
		if (i >= files.gl_pathc) return 0;
		Asset *a = &assets[i];
		a->png.version = PNG_IMAGE_VERSION;
		if (!png_image_begin_read_from_file(&a->png, files.gl_pathv[i])) fail(a->png.message);
		a->png.format = PNG_FORMAT_RGBA;
		a->pixels = malloc(PNG_IMAGE_SIZE(a->png));
		if (!png_image_finish_read(&a->png, NULL, a->pixels, 0, NULL)) fail(a->png.message);
		SDL_AtomicSet(&a->decoded, 1);
	}
}

static void draw_thumbnail(int i) {
	SDL_RenderCopy(renderer, assets[i].texture, NULL, &(SDL_Rect){8 + i % 32 * 18, 8 + i / 32 * 18, 16, 16});
}

static void load(const char *dir) {
	char pattern[4096];
	snprintf(pattern, sizeof pattern, "%s/*.png", dir);
	if (glob(pattern, 0, NULL, &files)) fail("no PNG files found");
	int total = files.gl_pathc, done = 0;
	assets = calloc(total, sizeof *assets);
	room = SDL_CreateSemaphore(2 * SDL_GetCPUCount());
	for (int i = 0; i < SDL_GetCPUCount(); i++) SDL_DetachThread(SDL_CreateThread(decode_files, "decode", NULL));

	for (int frame = 0; running(); frame++) {
		bool loading = done < total;
		clear(BACKGROUND);
		for (int i = 0; i < total; i++) {
			Asset *a = &assets[i];
			if (!loading) {
				draw_thumbnail(i);
			} else if (!a->texture && SDL_AtomicGet(&a->decoded)) {
				a->texture = new_texture(a->png.width, a->png.height, SDL_PIXELFORMAT_RGBA32, a->pixels);
				free(a->pixels);
				SDL_SemPost(room);
				draw_thumbnail(i);
				done++;
			}
		}
		fill(312 + 40 * cos(frame / 10.0), 172 + 40 * sin(frame / 10.0), 16, 16, WHITE);
		SDL_RenderPresent(renderer);
		if (loading && done == total) {
			puts("loaded");
			fflush(stdout);
		}
		await_tick();
	}
}

int main(int argc, char **argv) {
	const char *scene = argc > 1 ? argv[1] : "", *arg = argc > 2 ? argv[2] : "";
	SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); // naming a driver would turn it off
	if (SDL_Init(SDL_INIT_VIDEO)) fail(SDL_GetError());
	const char *driver = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
	software = driver && !strcmp(driver, "software");
	// Without the flag, the OpenGL renderer would destroy the window and make another.
	Uint32 flags = software ? 0 : SDL_WINDOW_OPENGL;
	SDL_Window *window = SDL_CreateWindow("floor", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, WIDTH, HEIGHT, flags);
	if (!window || !(renderer = SDL_CreateRenderer(window, -1, 0))) fail(SDL_GetError());

	if (!strcmp(scene, "pace")) pace();
	else if (!strcmp(scene, "idle")) idle();
	else if (!strcmp(scene, "sprites")) sprites(atoi(arg));
	else if (!strcmp(scene, "load")) load(arg);
	else if (!strcmp(scene, "latency")) latency(arg);
	else fail("usage: floor pace | idle | sprites N | load DIR | latency [tuned|vsync]");
	return 0;
}
