package codec

import "slices"

var imaSteps = [89]int{
	7, 8, 9, 10, 11, 12, 13, 14, 16, 17, 19, 21, 23, 25, 28, 31, 34, 37, 41, 45, 50, 55, 60, 66, 73, 80, 88, 97, 107, 118,
	130, 143, 157, 173, 190, 209, 230, 253, 279, 307, 337, 371, 408, 449, 494, 544, 598, 658, 724, 796, 876, 963, 1060,
	1166, 1282, 1411, 1552, 1707, 1878, 2066, 2272, 2499, 2749, 3024, 3327, 3660, 4026, 4428, 4871, 5358, 5894, 6484, 7132,
	7845, 8630, 9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767,
}

var (
	msPredictors = [][2]int{{256, 0}, {512, -256}, {0, 0}, {192, 64}, {240, 0}, {460, -208}, {392, -232}}
	msAdaptation = [16]int{230, 230, 230, 230, 307, 409, 512, 614, 768, 614, 512, 409, 307, 230, 230, 230}
)

func clip16(v int) int { return min(max(v, -32768), 32767) }

func (w *wavFormat) int16At(b []byte, at int) int { return int(int16(w.order.Uint16(b[at:]))) }

// extend returns samples with room for a block's frames, and that room.
func (w *wavFormat) extend(samples []float32, block []byte) (all, added []float32) {
	count := w.framesIn(len(block)) * w.channels
	all = slices.Grow(samples, count)[:len(samples)+count]
	return all, all[len(samples):]
}

// An IMA block has a header of four bytes for each channel, and then four bytes of each in turn.
func (w *wavFormat) imaFrames(size int) int { return max(size/(4*w.channels)*8-7, 0) }

func (w *wavFormat) decodeIMA(samples []float32, block []byte) []float32 {
	samples, out := w.extend(samples, block)
	for channel := range w.channels {
		v, index := w.int16At(block, 4*channel), int(block[4*channel+2])
		out[channel] = float32(v) / 32768
		for i := range len(out)/w.channels - 1 {
			code := int(block[4*((i/8+1)*w.channels+channel)+i%8/2]>>(i%2*4)) & 15
			index = min(max(index, 0), len(imaSteps)-1)
			step := imaSteps[index]
			change := step>>3 + code&1*(step>>2) + code>>1&1*(step>>1) + code>>2&1*step
			v = clip16(v + change*(1-code>>3*2))
			index += [8]int{-1, -1, -1, -1, 2, 4, 6, 8}[code&7]
			out[(i+1)*w.channels+channel] = float32(v) / 32768
		}
	}
	return samples
}

// A Microsoft block has a header of seven bytes for each channel, with two frames, and then half a byte of each in turn.
func (w *wavFormat) msFrames(size int) int {
	if size < 7*w.channels {
		return 0
	}
	return 2 + (size-7*w.channels)*2/w.channels
}

func (w *wavFormat) msPredictor(index int) [2]int {
	if at := 4 + 4*index; at+4 <= len(w.extra) {
		return [2]int{w.int16At(w.extra, at), w.int16At(w.extra, at+2)}
	}
	return msPredictors[index%len(msPredictors)]
}

func (w *wavFormat) decodeMS(samples []float32, block []byte) []float32 {
	samples, out := w.extend(samples, block)
	n := w.channels
	for channel := range n {
		weights := w.msPredictor(int(block[channel]))
		step, last, older := w.int16At(block, n+2*channel), w.int16At(block, 3*n+2*channel), w.int16At(block, 5*n+2*channel)
		out[channel], out[n+channel] = float32(older)/32768, float32(last)/32768
		for i := channel; 2*n+i < len(out); i += n {
			code := int(block[7*n+i/2]>>(4-i%2*4)) & 15
			last, older = clip16((last*weights[0]+older*weights[1])>>8+(code^8-8)*step), last
			step = min(max(step*msAdaptation[code]>>8, 16), 1<<20)
			out[2*n+i] = float32(last) / 32768
		}
	}
	return samples
}
