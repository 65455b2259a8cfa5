package text

import (
	"bytes"
	"encoding/binary"
	"slices"
	"strings"
	"testing"

	"tallow/core/scene"
)

const (
	collectionFont = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
	variableFont   = "/usr/share/fonts/truetype/inter-vf/Inter-roman.var.ttf"
	thaiFont       = "/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf"
)

func inkOf(fonts []*scene.Font, text scene.Text) (total int) {
	if img := New().Draw(fonts, text, scene.White, 4); img != nil {
		for i := 3; i < len(img.Pix); i += 4 {
			total += int(img.Pix[i])
		}
	}
	return total
}

func TestAVariableFontIsSetAtANormalWeight(t *testing.T) {
	fonts, text := systemFont(t, variableFont), scene.Text{String: "Hill", Size: 10}
	// This copy calls its regular outlines weight 100, as a font that starts out thin does.
	thin := &scene.Font{Data: slices.Clone(fonts[0].Data)}
	axes := thin.Data[binary.BigEndian.Uint32(thin.Data[bytes.Index(thin.Data, []byte("fvar"))+8:]):]
	binary.BigEndian.PutUint32(axes[bytes.Index(axes, []byte("wght"))+8:], 100<<16)
	regular := inkOf(fonts, text)
	if got := inkOf([]*scene.Font{thin}, text); got < regular*5/4 {
		t.Errorf("it was left at its default: %d against %d", got, regular)
	}
	s := New()
	narrow, _ := s.Measure(fonts, text)
	text.Bold = true
	if wide, _ := s.Measure(fonts, text); wide <= narrow || s.layout(fonts, text).lines[0].glyphs[0].thicken {
		t.Errorf("bold is not the font's own: %v wide against %v", wide, narrow)
	}
}

func TestHanLetterformsFollowTheLanguage(t *testing.T) {
	s, fonts := New(), systemFont(t, collectionFont)
	for member, codes := range map[string][]string{
		"JP": {"", "ja_JP", "fr"}, "SC": {"zh", "zh_CN.UTF-8", "zh-Hans-HK"}, "TC": {"zh_TW", "zh-Hant"}, "HK": {"zh-Hant-HK"}, "KR": {"ko"},
	} {
		for _, code := range codes {
			g := s.layout(fonts, scene.Text{String: "骨", Size: 1, Language: code}).lines[0].glyphs[0]
			own, _ := g.face.NominalGlyph('骨')
			if got := g.face.Describe().Family; got != "Noto Sans CJK "+member || g.id != own {
				t.Errorf("%q is set in %s with glyph %d, want %s and its own, %d", code, got, g.id, member, own)
			}
		}
	}
}

func TestThaiBreaksBetweenSyllables(t *testing.T) {
	// A bar is a place that must be found, and a hyphen one that is allowed.
	for _, marked := range []string{
		"เทียน|เล่ม|นี้|แห้ง|เกิน|ไป", "ประ|ตู-ปรา|สาท", "ประ|เทศ-ชาติ|กำ|ลัง|เปลี่ยน|แปลง", "อย่าง-รวด|เร็ว", "เจริญ", "เสด็จ", "สวัส|ดี-ครับ",
		"พันธุ์|ไม้", "จันทร์|เพ็ญ", "เกี๊ยะ", "หนัง|สือ", "เมื่อ-วาน", "ตัว|นั้น", "เรื่อง|ราว", "ชั่ว|โมง", "ພາສາ|ເກົ່າ",
	} {
		p := paragraphs(strings.NewReplacer("|", "", "-", "").Replace(marked))[0]
		got := strings.Split(string(p.withSyllableBreaks(0).runes), "\u200b")
		var want []string
		for piece := range strings.SplitSeq(marked, "|") {
			if parts := strings.Split(piece, "-"); slices.Contains(got, parts[0]) {
				want = append(want, parts...)
			} else {
				want = append(want, strings.Join(parts, ""))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %s", got, marked)
		}
	}
}

func TestThaiVowelsStayWithTheirConsonantsAtAnyWidth(t *testing.T) {
	const line = "เทียนเล่มนี้แห้งเกินไปฉันจึงจุดไฟไม่ได้และประตูปราสาทก็ปิดอยู่ความสามารถของคนเรา"
	s, fonts := New(), systemFont(t, thaiFont)
	for wrap := float32(2.5); wrap < 20; wrap += 0.3 {
		l := s.layout(fonts, scene.Text{String: line, Size: 1, Wrap: wrap})
		for _, next := range l.lines[1:] {
			at := next.glyphs[0].offset
			before, after := []rune(line[:at]), []rune(line[at:])
			if leadingVowel(before[len(before)-1]) || strings.ContainsRune(thaiVowels+thaiTones, after[0]) || l.width > wrap {
				t.Errorf("at %v ems, a line of %v ends between %s and %s", wrap, l.width, line[:at], line[at:])
			}
		}
	}
}
