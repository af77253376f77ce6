#!/bin/sh
# Saves one picture in many ways, with ImageMagick and FFmpeg. It is 27×18: red
# and green above, blue and white below. In the clear-* files, white is transparent.
set -e
cd "$(dirname "$0")"
convert -size 27x18 xc:white -fill red -draw 'rectangle 0,0 13,8' -fill lime -draw 'rectangle 14,0 26,8' \
	-fill blue -draw 'rectangle 0,9 13,17' -strip PNG24:solid.png
convert solid.png -transparent white -strip PNG32:clear.png

convert solid.png -strip -interlace PNG PNG48:solid-16bit-interlaced.png
convert clear.png -strip PNG64:clear-16bit.png
convert clear.png -strip PNG8:clear-indexed.png
convert clear.png -strip -define png:color-type=2 clear-color-key.png

for sampling in 1x1 1x2 2x1 2x2 4x1; do convert solid.png -strip -sampling-factor $sampling solid-$sampling.jpg; done
convert solid.png -strip -interlace JPEG solid-progressive.jpg
convert solid.png -strip -colorspace CMYK solid-cmyk.jpg
convert solid.png -strip -colorspace CMYK -interlace JPEG -quality 85 solid-cmyk-progressive.jpg

convert solid.png -type Palette BMP2:solid-os2.bmp
convert solid.png -type TrueColor BMP3:solid-24.bmp
convert solid.png -type Palette -compress RLE BMP3:solid-runs.bmp
convert solid.png -type TrueColor -define bmp:subtype=RGB565 solid-565.bmp
convert clear.png clear-v5.bmp

convert clear.png -interlace GIF clear-interlaced.gif
convert \( clear.png -crop 27x17+0+1 \) solid.png clear-offset.gif

encode() { from=$1 && shift && ffmpeg -v error -y -i "$from" -fflags +bitexact -flags +bitexact "$@"; }
for format in yuvj422p yuvj444p; do encode solid.png -pix_fmt $format -q:v 2 solid-$format.jpg; done
for format in rgb555 rgb444; do encode solid.png -pix_fmt $format solid-$format.bmp; done
encode clear.png -pix_fmt bgra clear-plain-header.bmp
encode solid.png -quality 95 solid-lossy.webp
encode clear.png -quality 95 clear-lossy.webp
encode clear.png -lossless 1 clear-lossless.webp
convert clear.png solid.png -quality 95 clear-animated.webp
convert clear.png solid.png -define webp:lossless=true clear-animated-lossless.webp
