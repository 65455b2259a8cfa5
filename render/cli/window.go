package cli

func (a *app) playWindow(s sitting) error {
	a.notice("no display: playing in the terminal")
	return a.playText(s)
}
