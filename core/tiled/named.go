package tiled

import "image"

// Under returns the tiles that the objects of a name cover, row by row, by the rule for collision
// shapes. It is empty if no such object lies on the map.
func (m *Map) Under(name string) (tiles []image.Point) {
	marked := &Map{Width: m.Width, Height: m.Height, TileWidth: m.TileWidth, TileHeight: m.TileHeight, origin: m.origin}
	marked.solid = make([]bool, m.Width*m.Height)
	t := tracer{Map: marked, steps: maxTracing}
	for _, s := range m.named[name] {
		t.cover(s, point{})
	}
	for i, covered := range marked.solid {
		if covered {
			tiles = append(tiles, image.Pt(i%m.Width, i/m.Width))
		}
	}
	return tiles
}

// Outlines returns the polygon of each object of a name that has one, for tiles of size pixels.
func (m *Map) Outlines(name string, size int) (polygons [][]image.Point) {
	cell := pointAt(image.Pt(m.TileWidth, m.TileHeight))
	for _, s := range m.named[name] {
		var polygon []image.Point
		for _, p := range s.points {
			polygon = append(polygon, p.over(cell).minus(pointAt(m.origin)).times(point{float64(size), float64(size)}).round())
		}
		if len(polygon) >= 3 {
			polygons = append(polygons, polygon)
		}
	}
	return polygons
}
