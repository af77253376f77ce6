package pack

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/escapement/escapement/cmd/escapement/internal/command"
)

// condaVersion is conda-forge's build of SDL2 that needs only glibc, and opens the player's display and sound libraries at run
// time. Debian's build links to all that it might use, and conda-forge's newest ones need SDL3.
const condaVersion = "2.30.10"

func condaClient() string {
	for _, client := range []string{"micromamba", "mamba", "conda"} {
		if _, err := exec.LookPath(client); err == nil {
			return client
		}
	}
	return ""
}

// condaFolder returns where the build is kept, and whether it is there.
func condaFolder(t target) (folder string, fetched bool, err error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", false, fmt.Errorf("there is nowhere to keep SDL2: %w", err)
	}
	folder = filepath.Join(cache, "escapement", "sdl2-"+condaVersion+"-"+t.os+"-"+t.arch)
	_, _, absent := findSDL(folder, t)
	return folder, absent == nil, nil
}

func checkConda(t target) error {
	if _, fetched, err := condaFolder(t); err != nil || fetched || condaClient() != "" {
		return err
	}
	return errors.New("a build of SDL2 that can be shipped is missing. Put micromamba, mamba or conda on PATH, and conda-forge's will be fetched. Or build SDL2's source release, and name its folder:\n\n" +
		"    ./configure --prefix=$HOME/sdl2 && make install\n    escapement pack --sdl $HOME/sdl2")
}

func (j *job) condaSDL(ctx context.Context) (string, error) {
	folder, fetched, err := condaFolder(j.target)
	if err != nil || fetched {
		return folder, err
	}
	client := condaClient()
	j.logf("fetching SDL %s from conda-forge with %s, this once", condaVersion, client)
	if err := os.MkdirAll(filepath.Dir(folder), 0o777); err != nil {
		return "", err
	}
	// Download into a temporary folder and rename it, so that a broken download is never used.
	partial, err := os.MkdirTemp(filepath.Dir(folder), "partial-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(partial)
	prefix := filepath.Join(partial, "sdl2")
	if _, err := command.Output(ctx, partial, nil, client, "create", "--yes", "--quiet", "--prefix", prefix,
		"--no-deps", "--override-channels", "--channel", "conda-forge", "sdl2="+condaVersion); err != nil {
		return "", fmt.Errorf("SDL2 could not be fetched; --sdl names a build of your own: %w", err)
	}
	if err := os.RemoveAll(folder); err != nil {
		return "", err
	}
	return folder, os.Rename(prefix, folder)
}
