package tiled

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// decodeGIDs returns exactly count global tile ids, and never unpacks more than that.
func decodeGIDs(text, encoding, compression string, count int) ([]uint32, error) {
	var gids []uint32
	var err error
	switch encoding {
	case "", "csv":
		gids, err = csvGIDs(text, count+1)
	case "base64":
		gids, err = packedGIDs(text, compression, count+1)
	default:
		return nil, fmt.Errorf("the encoding %.40q is not csv or base64", encoding)
	}
	switch {
	case err != nil:
		return nil, err
	case len(gids) > count:
		return nil, fmt.Errorf("the data has more than the %d tiles that fit", count)
	case len(gids) < count:
		return nil, fmt.Errorf("the data is cut short: it has %d of %d tiles", len(gids), count)
	}
	return gids, nil
}

func csvGIDs(text string, most int) ([]uint32, error) {
	gids := make([]uint32, 0, min(most, len(text)/2+1))
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		gid, err := parseGID(field)
		if err != nil {
			return nil, err
		}
		if gids = append(gids, gid); len(gids) == most {
			break
		}
	}
	return gids, nil
}

// parseGID also takes the negative number that a flipped id becomes in tools that use signed integers.
func parseGID(text string) (uint32, error) {
	gid, err := strconv.ParseInt(text, 10, 33)
	if err != nil || gid < -1<<31 {
		return 0, fmt.Errorf("%.40q is not a tile's number", text)
	}
	return uint32(gid), nil
}

func packedGIDs(text, compression string, most int) ([]uint32, error) {
	packed, err := decodeBase64(text)
	if err != nil {
		return nil, errors.New("the data is not base64")
	}
	raw, err := unpack(bytes.NewReader(packed), compression, int64(4*most))
	if err != nil {
		return nil, err
	}
	gids := make([]uint32, len(raw)/4)
	for i := range gids {
		gids[i] = binary.LittleEndian.Uint32(raw[4*i:])
	}
	return gids, nil
}

func unpack(input io.Reader, compression string, most int64) (raw []byte, err error) {
	switch compression {
	case "":
	case "gzip":
		input, err = gzip.NewReader(input)
	case "zlib":
		input, err = zlib.NewReader(input)
	case "zstd":
		const largestWindow = 8 << 20 // what the format asks decoders to allow, and more than a layer
		var decoder *zstd.Decoder
		if decoder, err = zstd.NewReader(input, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestWindow)); err == nil {
			defer decoder.Close()
			input = decoder
		}
	default:
		return nil, fmt.Errorf("the compression %.40q is not gzip, zlib or zstd", compression)
	}
	if err == nil {
		raw, err = io.ReadAll(io.LimitReader(input, most))
	}
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF):
		return nil, fmt.Errorf("the %s data is cut short", compression)
	case errors.Is(err, zstd.ErrDecoderSizeExceeded), errors.Is(err, zstd.ErrWindowSizeExceeded):
		return nil, errors.New("the zstd data unpacks to more than any layer can hold")
	case err != nil:
		return nil, fmt.Errorf("the %s data is damaged (%w)", compression, err)
	}
	return raw, nil
}
