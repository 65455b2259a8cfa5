package main

func (*bench) web() error {
	results := map[string]map[string]float64{}
	for name, rounds := range map[string]string{"FirstVisit": "15x", "Frames": "1x", "Still": "1x"} {
		measured, err := benchmarks("go", "test", "-run", "^$", "-bench", name, "-benchtime", rounds, "./core/pack/internal/browser")
		if err != nil {
			return err
		}
		results[name] = measured[name]
	}
	limit("In a browser, fetched before the demo's title", "MB", results["FirstVisit"]["MB-fetched"], 6, "")
	limit("In a browser, first visit to first frame", "ms", results["FirstVisit"]["ms-to-frame"], 1500, "")
	limit("In a browser, a frame of the demo at 1920x1080", "ms", results["Frames"]["ms/frame"], 4, "")
	limit("The same, the slowest frame in a hundred", "ms", results["Frames"]["ms/slow-frame"], -1, "")
	limit("In a browser, frames drawn of a still scene", "", results["Still"]["paintings"], 0, "")
	return nil
}
