// Times libtcod on the work of BenchmarkPath (core/path) and BenchmarkSight (core/fog), and prints
// the results under the same names, in Go's benchmark format.
//
//   cc -O2 -o tcod tcod.c -ltcod && ./tcod MOVINGAI_FOLDER
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_QUERIES = 8192, SIGHT_ROUNDS = 20 };

typedef struct {
  const char *name;
  TCOD_Map *map;
  int count;
  struct { int x, y, to_x, to_y; } queries[MOST_QUERIES];
} Scenario;

static void fail(const char *name, const char *problem) {
  fprintf(stderr, "%s: %s\n", name, problem);
  exit(1);
}

static double nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

static FILE *open_file(const char *folder, const char *name, const char *suffix) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s%s", folder, name, suffix);
  FILE *file = fopen(path, "r");
  if (!file) fail(path, "cannot open");
  return file;
}

static void load(Scenario *s, const char *folder, const char *name) {
  int w, h;
  FILE *file = open_file(folder, name, ".map");
  if (fscanf(file, "type %*s height %d width %d map", &h, &w) != 2) fail(name, "bad header");
  s->name = name;
  s->map = TCOD_map_new(w, h);
  for (int i = 0; i < w * h; i++) {
    char tile;
    if (fscanf(file, " %c", &tile) != 1) fail(name, "too few tiles");
    TCOD_map_set_properties(s->map, i % w, i / w, tile == '.', tile == '.');
  }
  fclose(file);

  file = open_file(folder, name, ".map.scen");
  if (fscanf(file, "version %d", &w) != 1) fail(name, "bad scenario");
  for (int *n = &s->count; *n < MOST_QUERIES; ++*n) {
    if (fscanf(file, "%*d %*s %*d %*d %d %d %d %d %*f", &s->queries[*n].x, &s->queries[*n].y,
               &s->queries[*n].to_x, &s->queries[*n].to_y) != 4) break;
  }
  fclose(file);
}

static void time_paths(const Scenario *s, int directions) {
  TCOD_path_t path = TCOD_path_new_using_map(s->map, directions == 8 ? 1.41421356f : 0);
  int asked = 0;
  double start = nanoseconds();
  for (int i = 0; i < s->count; i += 10, asked++) {
    if (!TCOD_path_compute(path, s->queries[i].x, s->queries[i].y, s->queries[i].to_x, s->queries[i].to_y))
      fail(s->name, "no path");
  }
  printf("BenchmarkPath/%d/%s %d %.0f ns/op\n", directions, s->name, asked, (nanoseconds() - start) / asked);
  TCOD_path_delete(path);
}

// libtcod clears its whole map for each view, so it is given a cropped one, made outside the timing.
static double sight_time(const Scenario *s, int radius, TCOD_fov_algorithm_t algorithm) {
  int side = 2 * radius + 1;
  TCOD_Map *window = TCOD_map_new(side, side);
  double total = 0;
  for (int i = 0; i < s->count; i++) {
    for (int j = 0; j < side * side; j++) {
      bool open = TCOD_map_is_walkable(s->map, s->queries[i].x - radius + j % side, s->queries[i].y - radius + j / side);
      TCOD_map_set_properties(window, j % side, j / side, open, open);
    }
    double start = nanoseconds();
    for (int round = 0; round < SIGHT_ROUNDS; round++) TCOD_map_compute_fov(window, radius, radius, radius, true, algorithm);
    total += nanoseconds() - start;
  }
  TCOD_map_delete(window);
  return total / (s->count * SIGHT_ROUNDS);
}

// The faster of libtcod's two shadowcasters counts.
static void time_sight(const Scenario *s, int radius) {
  double recursive = sight_time(s, radius, FOV_SHADOW), symmetric = sight_time(s, radius, FOV_SYMMETRIC_SHADOWCAST);
  printf("BenchmarkSight/%d %d %.0f ns/op\n", radius, s->count * SIGHT_ROUNDS, recursive < symmetric ? recursive : symmetric);
}

int main(int argc, char **argv) {
  static Scenario den, brc;
  if (argc != 2) fail("usage", "tcod MOVINGAI_FOLDER");
  load(&den, argv[1], "den520d");
  load(&brc, argv[1], "brc202d");
  for (int directions = 8; directions >= 4; directions -= 4) {
    time_paths(&den, directions);
    time_paths(&brc, directions);
  }
  time_sight(&den, 8);
  time_sight(&den, 32);
  return 0;
}
