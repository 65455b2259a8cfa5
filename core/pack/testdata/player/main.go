// Command player is the least program that a game can be attached to.
package main

import "tallow/core/bundle"

func main() {
	files, err := bundle.Attached()
	println(files, err)
}
