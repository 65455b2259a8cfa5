package cli

type luaCommand struct {
	File string   `arg:"" optional:"" help:"The script to run."`
	Args []string `arg:"" optional:"" help:"What the script gets as ..."`
}

func (*luaCommand) Help() string {
	return `Examples:

  tallow lua
  echo 'wordle.score("babes", "abbby")' | tallow lua`
}

func (c *luaCommand) Run(a *app) error {
	interactive := isTerminal(a.in)
	console := a.Console(a.out, a.err, interactive)
	if c.File != "" && c.File != "-" {
		text, err := readFile(c.File)
		if err != nil {
			return err
		}
		return console.Run(c.File, text, c.Args...)
	}
	failures, err := console.Prompt(a.in)
	if err == nil && failures > 0 && !interactive {
		return statusFault
	}
	return err
}
