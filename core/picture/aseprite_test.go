package picture_test

import (
	"strings"
	"testing"

	"tallow/core/picture"
)

const hashSheet = `{"frames": {
	"hero 9": {"frame": {"x":0,"y":0,"w":1,"h":1}, "duration": 100},
	"hero 10": {"frame": {"x":1,"y":0,"w":1,"h":1}, "duration": 200},
	"hero 11": {"frame": {"x":2,"y":0,"w":1,"h":1}, "duration": 50}},
"meta": {"image": "C:\\Users\\Art\\s.png", "frameTags": [
	{"name":"back","from":0,"to":2,"direction":"reverse"}, {"name":"idle","from":1,"to":1,"direction":"pingpong"},
	{"name":"swing","from":0,"to":2,"direction":"pingpong"}, {"name":"gniws","from":0,"to":2,"direction":"pingpong_reverse"}]}}`

const arraySheet = `{"frames": [
	{"frame": {"x":0,"y":0,"w":1,"h":1}, "trimmed": true, "spriteSourceSize": {"x":1,"y":1,"w":1,"h":1}, "sourceSize": {"w":2,"h":2}, "duration": 25},
	{"frame": {"x":0,"y":0,"w":2,"h":3}, "rotated": true, "duration": 25}],
"meta": {"image": "s.png"}}`

func sheetFiles(json string) files {
	return files{"art/a.json": []byte(json), "art/s.png": pngOf(letters("abc/def"))}
}

func TestAseprite(t *testing.T) {
	for json, want := range map[string]map[string]string{
		hashSheet:             {"": "b:12", "idle": "b:12", "back": "c:3 b:12 a:6", "swing": "a:6 b:12 c:3 b:12", "gniws": "c:3 b:12 a:6 b:12"},
		"\ufeff" + arraySheet: {"": "../.a:2 cf/be/ad:1"},
	} {
		sprite := must(picture.Load(sheetFiles(json).read, "art/a.json"))
		for name, animation := range sprite {
			if got := spellAll(animation); got != want[name] {
				t.Errorf("%q: got %s, want %s", name, got, want[name])
			}
		}
		if len(sprite) != len(want) {
			t.Errorf("got %d animations, want %d", len(sprite), len(want))
		}
	}
}

func TestAsepriteMistakes(t *testing.T) {
	for _, c := range [][3]string{
		{`"x":2`, `"x":3`, "art/a.json: frame 3: 1x1 at 3,0 is outside the 3x2 image"},
		{`"to":1`, `"to":3`, `art/a.json: tag "idle" runs from frame 2 to 4, but the sheet has 3`},
		{`"reverse"`, `"up"`, `art/a.json: tag "back" has the direction "up"`},
		{`s.png`, `t.png`, "art/a.json: cannot read the image art/t.png: there is no such file"},
		{`}]}}`, ``, "art/a.json:7: the file is cut short"},
		{`"frames"`, `"layers"`, `art/a.json: the file has no "frames"`},
		{`"duration": 50`, `"sourceSize": {"w":99999,"h":9}`, "art/a.json: frame 3: the picture is 99999x9 pixels"},
	} {
		_, err := picture.Load(sheetFiles(strings.Replace(hashSheet, c[0], c[1], 1)).read, "art/a.json")
		if err == nil || !strings.HasPrefix(err.Error(), c[2]) {
			t.Errorf("got %v, want %s", err, c[2])
		}
	}
}

func TestAsepriteRepeatsAndRawUserData(t *testing.T) {
	for fields, want := range map[string]string{
		`"direction":"forward","repeat":"2"`:          "a:6 b:12 c:3 a:6 b:12 c:3",
		`"direction":"reverse","repeat":2`:            "c:3 b:12 a:6 c:3 b:12 a:6",
		`"direction":"pingpong","repeat":"1"`:         "a:6 b:12 c:3",
		`"direction":"pingpong","repeat":"2"`:         "a:6 b:12 c:3 b:12 a:6",
		`"direction":"pingpong_reverse","repeat":"3"`: "c:3 b:12 a:6 b:12 c:3 b:12 a:6",
		`"direction":"pingpong","repeat":"0"`:         "a:6 b:12 c:3 b:12",
		"\"data\":\"one\r\n\ttwo \\\" \\\\ C:\\Art\"": "a:6 b:12 c:3",
	} {
		sprite := must(picture.Load(sheetFiles(strings.Replace(hashSheet, `"direction":"reverse"`, fields, 1)).read, "art/a.json"))
		if got := spellAll(sprite["back"]); got != want {
			t.Errorf("%s: got %s, want %s", fields, got, want)
		}
	}
	endless := strings.Replace(hashSheet, `"direction":"reverse"`, `"repeat":"65535"`, 1)
	if n := len(must(picture.Load(sheetFiles(endless).read, "art/a.json"))["back"]); n < 1000 || n > picture.MaxFrames {
		t.Errorf("the most repeats gave %d frames", n)
	}
}
