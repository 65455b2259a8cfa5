package locale

import "golang.org/x/sys/windows"

func displayLanguages() []string {
	codes, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // With none, a game starts in its own.
	return codes
}
