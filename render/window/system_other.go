//go:build !linux && !windows

package window

func declareDensityAware()        {}
func preferSystemSDL()            {}
func watchDisplay() (stop func()) { return func() {} }
func mayHaveGPU() bool            { return true }
func glRendererName() string      { return "" }
func quietALSA()                  {}
func claim([]byte)                {}
