package loader

import (
	"math"

	"github.com/escapement/escapement/audio"
	"github.com/escapement/escapement/internal/assetfile"
	"github.com/escapement/escapement/internal/hidden"
)

// musicDecoder makes a Music of any sound file, and of a short one also a Sound that shares its samples. So a folder
// can be loaded before the title says which of the two it wants.
var musicDecoder = &Decoder{
	makes: typeOf[audio.Music](), name: "a sound", kind: assetfile.Sound, decode: decodeMusic, alternate: soundDecoder,
}

// soundDecoder is used only for a long file that is asked for as a Sound.
var soundDecoder = &Decoder{makes: typeOf[audio.Sound](), name: "a sound", decode: decodeSound}

func decodeMusic(f *File) (content, error) {
	limit := assetfile.ShortSound
	if f.job.needsAlternate {
		limit = math.MaxInt64
	}
	music := new(audio.Music)
	sound, err := hidden.Of(music).Open(f.Data, limit)
	if sound == nil {
		return content{value: music, bytes: int64(len(f.Data))}, err
	}
	return content{value: music, alternate: sound, bytes: int64(sound.Size())}, nil
}

func decodeSound(f *File) (content, error) {
	sound, err := audio.DecodeSound(f.Data)
	if err != nil {
		return content{}, err
	}
	return content{value: sound, bytes: int64(sound.Size())}, nil
}
