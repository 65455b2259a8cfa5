package window

import "syscall"

// declareDensityAware stops Windows from drawing the window small and blurring it up to size.
func declareDensityAware() {
	if declare := syscall.NewLazyDLL("user32.dll").NewProc("SetProcessDPIAware"); declare.Find() == nil {
		_, _, _ = declare.Call() // It fails only if a manifest has declared it already.
	}
}

func preferSystemSDL()            {}
func watchDisplay() (stop func()) { return func() {} }
func mayHaveGPU() bool            { return true }
func glRendererName() string      { return "" }
func quietALSA()                  {}
func claim([]byte)                {}
