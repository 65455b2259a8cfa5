-- Scenery that moves. What keeps still is an image in this folder, and needs no declaration.

sprite "candelabra" { file = "art/candelabra.png", grid = { 22, 40 }, fps = 6, 1, 2, 3 }
sprite "fire" { file = "art/fire.png", grid = { 32, 22 }, fps = 7, 1, 2, 3 }
sprite "small_fire" { file = "art/small_fire.png", grid = { 20, 16 }, fps = 7, 1, 2, 3 }
sprite "cauldron" { file = "art/cauldron.png", grid = { 24, 34 }, fps = 3, 1, 2, 3 }
sprite "ripples" { file = "art/ripples.png", grid = { 320, 48 }, fps = 2, 1, 2, 3 }
sprite "pond" { file = "art/pond.png", grid = { 80, 32 }, fps = 2, 1, 2, 3 }

sprite "bush" {
  file = "art/bush.png",
  grid = { 30, 32 },
  fps = 0.4,
  animations = {
    peep = { 3, 4, 4, 4, 4, 3, fps = 6 },
    pay = { 3, 4, 4, 6, 6, 6, 6, 6, 6, 4, 3, fps = 5 },
    nod = { 3, 4, 4, 5, 4, 3, fps = 6 },
  },
  2,
  1,
}

sprite "portcullis" {
  file = "art/portcullis.png",
  grid = { 32, 42 },
  animations = { drop = { 4, 4, 4, 4, 3, 2, 1, 2, 1, fps = 15 } },
  1,
}
sprite "raised_portcullis" { file = "art/portcullis.png", grid = { 32, 42 }, 4 }

sprite "thrown_loaf" {
  file = "art/thrown_loaf.png",
  grid = { 160, 80 },
  animations = { fly = { 1, 2, 3, 4, 5, 6, fps = 12 }, splash = { 7, 7, 8, fps = 7 } },
  8,
}

sprite "king_in_state" {
  file = "art/king_in_state.png",
  grid = { 64, 52 },
  fps = 0.8,
  animations = {
    twitch = { 3, 1, 3, 1, 3, 3, 1, fps = 10 },
    gasp = { 3, 4, 4, 1, 3, 4, 4, 4, 5, 5, fps = 10 },
    sneeze = { 6, 6, 6, 7, 7, 7, 7, 7, fps = 6 },
  },
  1,
  2,
}
sprite "king_sitting" { file = "art/king_in_state.png", grid = { 64, 52 }, 7 }
sprite "bier" { file = "art/king_in_state.png", grid = { 64, 52 }, 8 }

sprite "cat_on_diary" {
  file = "art/cat_on_diary.png",
  grid = { 34, 30 },
  fps = 1,
  animations = { glare = { 3, fps = 1 } },
  1,
  2,
}

sprite "finance_shelf" {
  file = "art/finance_shelf.png",
  grid = { 32, 58 },
  animations = { tilt = { 2, fps = 2 }, sink = { 3, 4, 5, 6, 7, 8, 9, fps = 3.2 } },
  1,
}

sprite "grille" { file = "art/grille.png", grid = { 40, 132 }, animations = { sink = { 2, 3, 4, fps = 3 } }, 1 }
sprite "sunken_grille" { file = "art/grille.png", grid = { 40, 132 }, 4 }
sprite "scales" { file = "art/scales.png", grid = { 52, 48 }, animations = { tip = { 2, 3, 3, 3, fps = 6 } }, 1 }
sprite "loaded_scales" { file = "art/scales.png", grid = { 52, 48 }, 3 }
sprite "tipped_scales" { file = "art/scales.png", grid = { 52, 48 }, 4 }
sprite "vault" {
  file = "art/vault.png",
  grid = { 52, 52 },
  animations = { swing = { 2, 1, 2, 1, 3, 4, 5, fps = 3 } },
  1,
}
sprite "open_vault" { file = "art/vault.png", grid = { 52, 52 }, 5 }

-- The interface.
sprite "brass_dial" {
  file = "art/brass_dial.png",
  grid = { 15, 15 },
  animations = { right = { 2 }, elsewhere = { 3 }, absent = { 4 }, key = { 5 } },
  1,
}
sprite "oak_button" {
  file = "art/oak_button.png",
  grid = { 9, 9 },
  animations = { focused = { 2 }, chosen = { 3 } },
  1,
}
sprite "title_flame" { file = "art/title_flame.png", grid = { 12, 16 }, fps = 7, 1, 2, 3, 2 }
