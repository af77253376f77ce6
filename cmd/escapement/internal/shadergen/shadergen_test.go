package shadergen

import (
	"os"
	"strings"
	"testing"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
	"github.com/escapement/escapement/gfx"
)

const glow = `package main

import (
	"example.com/title/tuning"
	"` + shaderPath + `"
)

// The generated file must not import a package by this name.
var gfx = len(shaders)

//escapement:shader
func Glühen(in shader.Input, u struct {
	Tint shader.Color "a` + "`" + `b"
}) shader.Color {
	return tinted(u).Scale(tuning.Gain())
}

func tinted(u GlühenUniforms) shader.Color { return u.Tint }

func main() { GlühenShader.Draw(nil, GlühenUniforms{Tint: shader.White}, nil) }
`

const tuning = `package tuning

const gain = 2

func Gain() float32 { return gain * 3 }

func Other() int { return 1 }
`

func enterCompiledModule(t *testing.T) {
	enterModule(t)
	write(t, "main.go", glow)
	write(t, "tuning/tuning.go", tuning)
	must(t, Options{}.Run(t.Context(), nil))
}

func vet(t *testing.T) {
	t.Helper()
	_, err := command.Output(t.Context(), ".", nil, "go", "vet", "-structtag=false")
	must(t, err)
}

func TestAPackageMayUseWhatIsYetToBeGenerated(t *testing.T) {
	enterCompiledModule(t)
	vet(t)
	if n := validate(t, generatedFile); n != 1 {
		t.Errorf("there are %d shaders", n)
	}
}

func TestABrokenGeneratedFileIsReplaced(t *testing.T) {
	enterCompiledModule(t)
	want := read(t, generatedFile)
	for _, broken := range []string{"", "<<<<<<< HEAD\n", "package other\n", "package main\nimport \"gone\"\nvar shaders = ("} {
		write(t, generatedFile, broken)
		if err := (Options{}).Run(t.Context(), []string{"."}); err != nil || read(t, generatedFile) != want {
			t.Errorf("after %q: %v", broken, err)
		}
	}
}

func TestASyntaxErrorLosesNoShader(t *testing.T) {
	enterCompiledModule(t)
	want := read(t, generatedFile)
	write(t, "main.go", strings.Replace(glow, "var gfx", "func f() { var gfx", 1))
	if err := (Options{}).Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "main.go:") || read(t, generatedFile) != want {
		t.Errorf("got %v, and:\n%s", err, read(t, generatedFile))
	}
}

func TestDeletingTheLastShaderLeavesAnEmptyList(t *testing.T) {
	enterCompiledModule(t)
	write(t, "main.go", "package main\n\nfunc main() { println(len(shaders)) }\n")
	must(t, Options{}.Run(t.Context(), []string{"./..."}))
	vet(t)
	if _, err := os.Stat("tuning/" + generatedFile); err == nil {
		t.Error("a package that never had a shader has a generated file")
	}
}

func TestCheckNoticesOnlyTheEditsThatChangeAShader(t *testing.T) {
	enterCompiledModule(t)
	write(t, generatedFile, strings.ReplaceAll(read(t, generatedFile), "\n", "\r\n"))
	for _, edit := range []struct {
		from, to string
		stale    bool
	}{
		{"gain = 2", "gain = 3", true}, {"return gain * 3", "return 1", true},
		{"return 1", "return 2", false}, {"\n", "\r\n", false}, {"\n\n", "\n\n// More.\n", false},
	} {
		write(t, "tuning/tuning.go", strings.ReplaceAll(tuning, edit.from, edit.to))
		if err := (Options{Check: true}).Run(t.Context(), nil); (err != nil) != edit.stale {
			t.Errorf("%q for %q: %v", edit.to, edit.from, err)
		}
	}
}

func TestAFolderWithNoPackageIsAnError(t *testing.T) {
	enterModule(t)
	for folder, want := range map[string]string{".": "no Go package in .", "nowhere": "nowhere"} {
		if err := (Options{}).Run(t.Context(), []string{folder}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", folder, err)
		}
	}
}

func TestUniformsAreCopiedOnlyIfTheyAreChanged(t *testing.T) {
	corpus := read(t, repository+"/internal/testkit/shadercorpus/"+generatedFile)
	copies := map[string]bool{}
	for _, shader := range generatedGLSL.FindAllStringSubmatch(corpus, -1) {
		copies[shader[1]] = strings.Contains(shader[2], "a.e[i] = _load")
	}
	if copied, found := copies["lights"]; copied || !found || !copies["changedUniforms"] {
		t.Errorf("these copy an array of uniforms: %v", copies)
	}
}

func TestTheLimitsAreThoseOfPackageGfx(t *testing.T) {
	if maxWords != gfx.MaxUniformWords || maxImages != 1+len(gfx.Shading{}.Images) {
		t.Errorf("the compiler allows %d words and %d images", maxWords, maxImages)
	}
}
