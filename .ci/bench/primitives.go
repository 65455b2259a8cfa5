package main

import (
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var benchmarkName = regexp.MustCompile(`^Benchmark(.*?)(-\d+)?$`)

// benchmarks runs a program that prints Go's benchmark format, and returns the median figures by name and unit.
func benchmarks(program string, args ...string) (map[string]map[string]float64, error) {
	text, err := output(program, args...)
	all := map[[2]string][]float64{}
	for line := range strings.Lines(text) {
		fields := strings.Fields(line)
		for i := 2; i+1 < len(fields); i += 2 {
			name := benchmarkName.FindStringSubmatch(fields[0])
			if value, err := strconv.ParseFloat(fields[i], 64); name != nil && err == nil {
				key := [2]string{name[1], fields[i+1]}
				all[key] = append(all[key], value)
			}
		}
	}
	results := map[string]map[string]float64{}
	for key, values := range all {
		if results[key[0]] == nil {
			results[key[0]] = map[string]float64{}
		}
		results[key[0]][key[1]] = median(values)
	}
	return results, err
}

func (b *bench) primitives() error {
	ours, err := benchmarks("go", "test", "-p", "1", "-run", "^$", "-bench", "Path$|Sight$|Score$|LargestRoom$", "-benchmem",
		"-benchtime", "0.5s", "-count", "3", "./core/path", "./core/fog", "./core/wordle")
	if err != nil {
		return err
	}
	if maps, found := b.has("corpus/movingai"); found {
		tcod := filepath.Join(b.dir, "tcod")
		if _, err := output("cc", "-O2", "-o", tcod, ".ci/bench/tcod/tcod.c", "-ltcod"); err != nil {
			return err
		}
		peer, err := benchmarks(tcod, maps)
		if err != nil {
			return err
		}
		row := func(work, name string, target float64) {
			compare(work, "µs", ours[name]["ns/op"]/1e3, "libtcod", peer[name]["ns/op"]/1e3, target)
		}
		for _, name := range []string{"den520d", "brc202d"} {
			row("Shortest path, eight directions, "+name, "Path/8/"+name, 0.1)
			row("Shortest path, four directions, "+name, "Path/4/"+name, 0.5)
		}
		row("Sight at radius 8", "Sight/8", 1)
		row("Sight at radius 32", "Sight/32", 1)
	}
	const frameMillis = 1000.0 / 60
	for _, work := range [][2]string{{"unreachable", "A click on an unreachable tile"}, {"opened", "A path through a gate that has opened"}} {
		slower := max(ours["LargestRoom/empty/"+work[0]]["ns/op"], ours["LargestRoom/cluttered/"+work[0]]["ns/op"])
		limit(work[1]+", 1024x1024", "ms", slower/1e6, frameMillis, "")
	}
	limit("One five-letter Wordle score", "ns", ours["Score"]["ns/op"], 25, "")
	limit("Its allocations", "", ours["Score"]["allocs/op"], 0, "")
	return nil
}
