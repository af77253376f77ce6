package soundfile

import "math"

// A speaker is the loudspeaker that a channel is meant for, numbered as the bits of WAV's channel mask.
type speaker uint8

const (
	frontLeft speaker = iota
	frontRight
	centre
	subwoofer
	backLeft
	backRight
	innerLeft
	innerRight
	backCentre
	sideLeft
	sideRight
)

// defaultSpeakers is the order of FLAC, and of a WAV without a mask.
func defaultSpeakers(channels int) []speaker {
	switch channels {
	case 4:
		return []speaker{frontLeft, frontRight, backLeft, backRight}
	case 5:
		return []speaker{frontLeft, frontRight, centre, backLeft, backRight}
	case 7:
		return []speaker{frontLeft, frontRight, centre, subwoofer, backCentre, sideLeft, sideRight}
	}
	return []speaker{frontLeft, frontRight, centre, subwoofer, backLeft, backRight, sideLeft, sideRight}
}

func vorbisSpeakers(channels int) []speaker {
	switch channels {
	case 3, 5, 6:
		return []speaker{frontLeft, centre, frontRight, backLeft, backRight, subwoofer}
	case 7:
		return []speaker{frontLeft, centre, frontRight, sideLeft, sideRight, backCentre, subwoofer}
	case 8:
		return []speaker{frontLeft, centre, frontRight, sideLeft, sideRight, backLeft, backRight, subwoofer}
	}
	return nil
}

func maskSpeakers(mask uint32) (speakers []speaker) {
	for s := range speaker(32) {
		if mask&(1<<s) != 0 {
			speakers = append(speakers, s)
		}
	}
	return speakers
}

// mixdown returns each channel's share of left and right: centre and surround
// at -3 dB, no subwoofer, and the sum scaled so that it cannot clip.
func mixdown(speakers []speaker, channels int) [][2]float32 {
	const half = math.Sqrt2 / 2
	if speakers == nil {
		speakers = defaultSpeakers(channels)
	}
	weights := make([][2]float32, channels)
	var sum [2]float32
	for c := range weights {
		place := centre
		if c < len(speakers) {
			place = speakers[c]
		}
		switch place {
		case frontLeft, innerLeft:
			weights[c][0] = 1
		case frontRight, innerRight:
			weights[c][1] = 1
		case backLeft, sideLeft:
			weights[c][0] = half
		case backRight, sideRight:
			weights[c][1] = half
		case subwoofer:
		default:
			weights[c] = [2]float32{half, half}
		}
		sum[0] += weights[c][0]
		sum[1] += weights[c][1]
	}
	scale := 1 / max(sum[0], sum[1], 1)
	for c := range weights {
		weights[c][0] *= scale
		weights[c][1] *= scale
	}
	return weights
}
