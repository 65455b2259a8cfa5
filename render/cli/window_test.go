package cli

import (
	"os"
	"testing"
)

func TestAGameStartedFromAnIconHasNoCommands(t *testing.T) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		t.Fatal(err)
	}
	defer null.Close()
	pipe, other, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	if givesCommands(null) || !givesCommands(pipe) {
		t.Error("the null device and a pipe are not told apart")
	}
	if _ = pipe.Close(); givesCommands(pipe) {
		t.Error("a closed stream gives commands")
	}
}
