package tiled_test

import (
	"slices"
	"strings"
	"testing"

	"tallow/core/tiled"
)

func big(side, tile0 string) string {
	return `<tileset firstgid="1" tilewidth="` + side + `" tileheight="` + side + `"><image source="../art/big.png"/>` + tile0 + `</tileset>`
}

func collision(body string) string {
	return tmx(4, 3, 16, `<objectgroup name="Collisions" visible="0">`+body+`</objectgroup>`)
}

const trunk = `<tile id="0"><objectgroup><object x="1" y="33" width="30" height="14"/></objectgroup></tile>`

var obstacles = map[string]struct{ file, want string }{
	"tile property":   {tmx(3, 1, 16, big("16", `<tile id="0">`+flag("solid", "true")+`</tile>`)+layer("", "1,2,0")), "X.."},
	"type and class":  {tmx(3, 1, 16, big("16", `<tile id="0" type="solid"/><tile id="1" class="Collision"/>`)+layer("", "1,2,3")), "XX."},
	"small shape":     {tmx(2, 1, 16, big("16", `<tile id="0"><objectgroup><object width="2" height="2"/></objectgroup></tile>`)+layer("", "2,1")), ".X"},
	"shape overruled": {tmx(1, 1, 16, big("16", strings.Replace(trunk, "<objectg", flag("solid", "false")+"<objectg", 1))+layer("", "1")), "."},
	"large tile":      {tmx(3, 2, 16, big("48", trunk)+layer("", "0,0,0,1,0,0")), "... XX."},
	"flipped tile":    {tmx(3, 2, 16, big("48", trunk)+layer("", "0,0,0,2147483649,0,0")), "... .XX"},
	"tile object":     {tmx(3, 3, 16, big("48", trunk)+objects(`<object gid="1073741825" y="48"/>`)), "XX. ... ..."},
	"hidden layer":    {tmx(2, 1, 16, big("16", "")+layer(`name="collision" visible="0"`, "0,1")), ".X"},
	"group and offset": {
		tmx(3, 1, 16, big("16", "")+`<group offsetx="15">`+flag("solid", "")+layer("", "1,0,0")+`</group>`), ".X.",
	},
	"layer overrules": {tmx(1, 1, 16, big("16", trunk)+`<group>`+flag("solid", "false")+layer("", "1")+`</group>`), "."},
	"template":        {tmx(2, 1, 2, objects(`<object template="../art/t.tx" y="2"/><object template="../art/t.tx" x="2" y="2">`+flag("solid", "0")+`</object>`)), "X."},
	"object class":    {tmx(2, 1, 16, objects(`<object type="collision" width="16" height="16"/><object x="16" width="16" height="16"/>`)), "X."},
	"exact box":       {collision(`<object x="16" y="16" width="32" height="16"/>`), ".... .XX. ...."},
	"sloppy box":      {collision(`<object x="13" y="14" width="38" height="21"/>`), ".... .XX. ...."},
	"thin wall":       {collision(`<object x="0" y="29" width="48" height="3"/>`), ".... XXX. ...."},
	"post and point":  {collision(`<object x="1" y="1" width="2" height="2"/><object x="48" y="32"><point/></object>`), "X... .... ...X"},
	"rotated box":     {collision(`<object x="32" y="0" width="48" height="16" rotation="90"/>`), ".X.. .X.. .X.."},
	"ellipse":         {collision(`<object x="4" y="4" width="40" height="40"><ellipse/></object>`), "XXX. XXX. XXX."},
	"polygon":         {collision(`<object><polygon points="0,0 48,48 0,48"/></object>`), "X... XX.. XXX."},
	"polyline":        {collision(`<object x="8" y="8"><polyline points="0,0 32,0 32,32"/></object>`), "XXX. ..X. ..X."},
	"past the edges":  {collision(`<object x="-9000" y="-9000" width="90000" height="9016"/>`), "XXXX .... ...."},
	"json before 1.2": {
		`{"width":2,"height":1,"tilewidth":16,"tileheight":16,"layers":[{"type":"tilelayer","data":[1,2]}],
		"tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"../art/big.png","tileproperties":{"1":{"solid":true}}}]}`, ".X",
	},
	"json shapes": {
		`{"type":"map","width":2,"height":2,"tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup",
		"properties":[{"name":"solid","type":"bool","value":true}],"objects":[{"polygon":[{"x":0,"y":0},{"x":32,"y":32},{"x":0,"y":32}]}]}]}`, "X. XX",
	},
}

func TestSolid(t *testing.T) {
	for name, c := range obstacles {
		t.Run(name, func(t *testing.T) {
			m := load(t, game(c.file))
			if got := solids(m); got != c.want || !m.Solid(-1, 0) || !m.Solid(0, m.Height) {
				t.Errorf("got %q, want %q within solid edges", got, c.want)
			}
		})
	}
}

func TestPlaces(t *testing.T) {
	m := load(t, game(`<map infinite="1" tilewidth="16" tileheight="16">`+big("48", `<tile id="0" class="tree"/>`)+`
		<layer><data encoding="csv"><chunk x="-2" y="-1" width="1" height="1">1</chunk></data></layer>
		<objectgroup offsetx="16"><object name="point" x="-48" y="-16"><point/></object><object x="5"/>
		<object name="box" class="door" x="-16" y="0" width="32" height="48"/>
		<object name="oak" gid="1" x="0" y="64"/>
		<object template="../art/t.tx" x="0" y="16"/></objectgroup></map>`))
	want := []tiled.Place{
		{Name: "point", Line: 3}, {Name: "box", Class: "door", X: 2, Y: 2, Line: 4},
		{Name: "oak", Class: "tree", X: 4, Y: 4, Line: 5}, {Name: "chest", Class: "loot", X: 3, Y: 1, Line: 6},
	}
	if !slices.Equal(m.Places, want) {
		t.Errorf("got %+v", m.Places)
	}
}
