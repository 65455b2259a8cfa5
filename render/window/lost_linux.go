package window

import "C"

// A file that exports to C may define no C of its own.
//
//export tallowDisplayLost
func tallowDisplayLost() { panic(errDisplayLost) }
