-- Captions for the sounds that tell the player something. Any file here is a sound without being named.

sound "bell" { caption = "A bell tolls." }
sound "book" { caption = "A book slides, and something clicks." }
sound "bookcase" { caption = "Stone grinds on stone." }
sound "clank" { caption = "Metal clanks." }
sound "coin" { caption = "A coin rings." }
sound "coins" { caption = "Coins pour." }
sound "cork" { caption = "A cork pops." }
sound "fanfare" { caption = "A fanfare." }
sound "flame" { caption = "A flame catches." }
sound "flap" { caption = "Wings beat." }
sound "ghost" { caption = "A ghostly moan." }
sound "gulp" { caption = "A gulp." }
sound "honk" { caption = "The goose honks." }
sound "locked" { caption = "A handle rattles." }
sound "meow" { caption = "The cat mews." }
sound "munch" { caption = "Munching." }
sound "plate" { caption = "A flagstone sinks with a clunk." }
sound "portcullis" { caption = "The portcullis slams." }
sound "purr" { caption = "The cat purrs." }
sound "sneeze" { caption = "A tremendous sneeze." }
sound "snore" { caption = "Snoring." }
sound "splash" { caption = "A splash." }
sound "unlock" { caption = "A lock turns." }
sound "vault" { caption = "Bolts draw back, and a heavy door swings." }
sound "whistle" { caption = "A whistle blows." }
