# Each target first installs the system packages that it lacks: see .ci/setup.
GO := . .ci/env && go
BUILD := . .ci/env && .ci/build

.PHONY: build run test test-race lint bench reference pictures notices dist players test-release clean

# Writes bin/tallow, and its players for this system and for browsers. Those left by `make players` would be out of date.
build:
	@.ci/setup build
	@rm -f bin/tallow-player-linux bin/tallow-player-windows.exe
	$(BUILD) -ldflags "-s -w" -o bin/tallow .
	$(BUILD) -tags static,player -ldflags "-s -w" -o "bin/tallow-player-$$(go env GOOS)$$(go env GOEXE)" .
	.ci/web-player bin

# Plays the demo.
run: build
	@.ci/setup run
	bin/tallow

test:
	@.ci/setup test
	$(GO) test ./...

test-race:
	@.ci/setup test
	.ci/race

lint:
	@.ci/setup lint
	.ci/lint

# Measures what docs/performance.md reports.
bench:
	@.ci/setup bench
	$(GO) run ./.ci/bench

# Writes docs/reference.md from scripts/definitions.
reference:
	$(GO) generate ./docs/internal/reference

# Draws the manual's pictures again.
pictures: build
	.ci/pictures

# Collects the licence notices that a packed game carries. Run it after changing a dependency.
notices:
	.ci/notices

# Writes the release archives to dist/.
dist:
	@.ci/setup dist
	.ci/dist

# Lets bin/tallow pack for Windows and for old Linux systems.
players: build dist
	cp dist/players/* bin/

# Tries the release archives: on glibc 2.17, and under wine.
test-release: dist
	@.ci/setup wine
	. .ci/env && TALLOW_DIST="$$PWD/dist" go test -count=1 -v -timeout 20m ./core/pack/internal/release

clean:
	rm -rf bin dist
