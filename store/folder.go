package store

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Folder is a folder for files that the store does not write itself, such as logs.
type Folder string

// The folders.
const (
	Logs        Folder = "logs"
	Crashes     Folder = "crashes"
	Screenshots Folder = "screenshots"
)

// Folder returns the path of f, and makes it if it is not there yet.
func (s *Store) Folder(f Folder) (string, error) {
	root := s.folders.state
	if f == Screenshots {
		root = s.folders.data
	}
	path := filepath.Join(root, folderName(string(f)))
	return path, os.MkdirAll(path, 0o755)
}

// SettingsDir returns the folder of settings.toml, which may not exist yet. It
// is the place to look for other files that a player supplies.
func (s *Store) SettingsDir() string { return s.folders.config }

type folders struct{ config, data, state string }

func findFolders(config Config) folders {
	if dir := config.Dir; dir != "" {
		if absolute, err := filepath.Abs(dir); err == nil {
			dir = absolute
		}
		return folders{dir, dir, dir}
	}
	name := folderName(cmp.Or(config.Name, "Untitled game"))
	return folders{filepath.Join(xdg.ConfigHome, name), filepath.Join(xdg.DataHome, name), filepath.Join(xdg.StateHome, name)}
}
