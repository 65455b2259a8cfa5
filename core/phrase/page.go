package phrase

// What the browser's player says for itself.
var (
	Imported    = New("It is now among the saves, as “{name}”.")
	NotImported = New("{name} was not imported: {reason}.")
	MenuIsOpen  = New("A menu is open. Press Escape to go back to it.")
)

// Page has the words of the web page around a game. They are here so that every catalogue has them.
var Page = []Phrase{
	NotImported,
	New("Arrows and Enter work the menus. In play, Tab chooses an object and Enter acts on it. Press F8 to type commands, or Escape for the menu, from which Tab leaves the game."),
	New("Check your connection."),
	New("Close"),
	New("Command"),
	New("Delete"),
	New("Delete for good"),
	New("Export"),
	New("Full screen"),
	New("If the game has been updated, load the page again."),
	New("Import a save"),
	New("Keyboard"),
	New("Loading…"),
	New("OK"),
	New("Page"),
	New("Part of the game could not be fetched. Trying again…"),
	New("Play again"),
	New("Save files"),
	New("Saves are kept in this browser. Export one to keep it safe, or to play on elsewhere."),
	New("The game has stopped because of a fault. Your saves are as they were."),
	New("The game is closed."),
	New("There are no saves yet."),
	New("This browser does not allow full screen here."),
	New("This browser will not keep saves here."),
	New("This browser's storage is full, so new saves last only until you leave."),
	New("Type a command, or help. Escape goes back."),
	New("Type here"),
	New("You can play on. To keep a save, export it from “Save files” in the menu."),
	New("it cannot be read"),
	New("it is larger than the limit of {n} MB"),
}
