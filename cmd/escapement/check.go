package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"

	"github.com/escapement/escapement/cmd/escapement/internal/assetcheck"
)

func check(flags *flag.FlagSet, args []string, stdout, stderr io.Writer) error {
	asJSON := flags.Bool("json", false, "print a line of JSON for each file, and all else to standard error")
	dump := flags.String("dump", "", "write each image into `DIR` as a PNG, exactly as a game gets it")
	paths, err := parse(flags, args)
	if err != nil {
		return err
	}
	if len(paths) == 0 {
		return usageError{errors.New("name a file or a folder")}
	}
	prose := stdout
	lines := json.NewEncoder(stdout)
	lines.SetEscapeHTML(false)
	if *asJSON {
		prose = stderr
	}

	files := assetcheck.New(paths, *dump)
	bar := progressBar{out: stderr, shown: isTerminal(stderr), total: files.Len()}
	warnings, checked, failed := files.Warnings, 0, 0
	bar.draw()
	for report := range files.Reports() {
		bar.erase()
		if *asJSON && report.Skipped == "" {
			err = lines.Encode(report)
		} else {
			_, err = fmt.Fprintln(prose, report)
		}
		if err != nil {
			return err
		}
		warnings = append(warnings, report.Warnings...)
		if report.Skipped == "" {
			checked++
		}
		if report.Error != "" {
			failed++
		}
		bar.done++
		bar.draw()
	}
	bar.erase()

	for _, warning := range warnings {
		fmt.Fprintln(stderr, "warning:", warning)
	}
	fmt.Fprintf(prose, "%s, %s, %s; %s of memory once loaded\n", assetcheck.Plural(checked, "file"),
		assetcheck.Plural(failed, "error"), assetcheck.Plural(len(warnings), "warning"), byteSize(files.Memory()))
	if failed > 0 {
		return fmt.Errorf("%s failed", assetcheck.Plural(failed, "file"))
	}
	return nil
}

func byteSize(bytes int64) string {
	if bytes < 1<<20 {
		return fmt.Sprintf("%.1f KiB", float64(bytes)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(bytes)/(1<<20))
}
