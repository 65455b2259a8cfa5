//go:build !linux && !windows

package window

func declareDensityAware()   {}
func mayHaveGPU() bool       { return true }
func glRendererName() string { return "" }
func quietAudioDriver()      {}
