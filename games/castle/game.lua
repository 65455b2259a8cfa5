-- The Late King: a chandler's apprentice comes to collect a debt.
-- Each room has a file in rooms/. What Wren carries between them is in items.lua.

game({
	id = "castle",
	title = "The Late King",
	version = 1,
	start = "gate",
	hero = { name = "Wren" },
	music = "theme",
	icon = "candle",
	endings = { paid = "Paid in full, give or take a penny.", goose = "Paid in full, and in poultry." },

	on_start = function()
		card("For eleven years, Castle Arrears has bought its candles on credit.")
		card("Today the chandler has sent his apprentice, with orders not to come home without the money.")
		gain("bill")
		say("Knock, smile, hand over the bill. How hard can it be?")
	end,

	-- Replies for whatever has none of its own.
	take = vary({
		"I'm here to collect, not to loot.",
		"It wouldn't cover the interest.",
		"I have only the two pockets.",
	}),
	use = vary({ "That wasn't in my apprenticeship.", "I can't see that getting me paid." }),
	talk = vary({ "No answer. I get that a lot, in this job.", "It's pretending to be out." }),
	with = vary({ "Those two have nothing to say to each other.", "Inventive. Useless, but inventive." }),
})
