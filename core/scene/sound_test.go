package scene

import "testing"

func TestSoundIsCheckedAndTimed(t *testing.T) {
	// 8-bit mono at 8000 Hz, with 4001 samples.
	const header = "RIFF\xc5\x0f\x00\x00WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data\xa1\x0f\x00\x00"
	sound := Sound{Name: "a.wav", Data: append([]byte(header), make([]byte, 4001)...)}
	if err := sound.Check(); err != nil || sound.Ticks() != 31 {
		t.Errorf("it lasts %d ticks, with %v", sound.Ticks(), err)
	}
	sound.Data = sound.Data[:100]
	if err := sound.Check(); err == nil || err.Error() != "a.wav: cannot read the sound: the file is truncated" || sound.Ticks() != 0 {
		t.Errorf("cut short, it lasts %d ticks, with %v", sound.Ticks(), err)
	}
}
