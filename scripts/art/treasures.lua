-- Icons of valuables and papers.

sprite "coin" {
  [[
    ................
    ................
    ......kkkk......
    ....kkyyyykk....
    ...kyywwyyeek...
    ...kywyeeeydkz..
    ..kywyeyyyyedk..
    ..kywyeyyyyedkz.
    ..kyyyeyyyyedkz.
    ..kyyyeyyyyedkz.
    ...kyyyeeeydkzz.
    ...keeyyyeddkz..
    ....kkddddkkzz..
    .....zkkkkzzz...
    .......zzzz.....
    ................]],
}

sprite "purse" {
  [[
    ................
    ....kk.kk.k.....
    ...kddkdckck....
    ....kddccbkzz...
    .....kyedkek....
    ....kdccbbkek...
    ...kddcccbbkzz..
    ..kddecccccbk...
    .kddeccyeccbbk..
    .kddccywedcbbkz.
    .kdcccyeedbbakz.
    ..kccccddbbakzz.
    ...kbbbbbaakzz..
    ....kkkkkkkzz...
    .....zzzzzzz....
    ................]],
}

sprite "gem" {
  [[
    ................
    ................
    ....kkkkkkk.....
    ...kiwwiiUUk....
    ..kiwwiiiiUuk...
    .kiwwiiiiiUUuk..
    .kwiiUUUUUuunkz.
    ..kiwiiiUUunkzz.
    ...kiwiiUunkzz..
    ....kiiUunkzz...
    .....kiUnkzz....
    ......kUkzz.....
    .......kzz......
    ........z.......
    ................
    ................]],
}

sprite "ring" {
  [[
    ................
    ................
    ......kkk.......
    .....kRRrk......
    ....kRwRrmk.....
    .....krrmkzz....
    ....kyyyeek.....
    ...kywkkkedk....
    ..kyykzzzkedk...
    ..kyekz..kedkz..
    ..kyekz..kedkz..
    ...keekkkedkzz..
    ....keddddkzz...
    .....kkkkkzz....
    ......zzzzz.....
    ................]],
}

sprite "crown" {
  [[
    ................
    ................
    .k.....k.....k..
    kwk...kwk...kek.
    kykz.kyyek..kekz
    kyyk.kyyekzkedkz
    kyyykyyyeekeedkz
    kywyyyyyeeeeedkz
    kyyUyyRRreeGedkz
    kyyuyyRrmeegddkz
    kyeeeeeeedddddkz
    kwwkwww5k55k44kz
    .kkzkkkkzkkzkkzz
    ..zz.zzzz.zz.zz.
    ................
    ................]],
}

sprite "book" {
  [[
    ...kkkkkkkkkk...
    ..kRRRRRRRRrmk..
    .kRmRrrrrrrrmkz.
    .kymRryyyerrmkz.
    .kRmRryrrerrmkz.
    .kRmRryeedrrmkz.
    .kRmRrrrrrrrmkz.
    .kymRrreerrrmkz.
    .kRmRrrrrrrrmkz.
    .kRmmmmmmmmmmkz.
    .krmwwwwwfffekz.
    .krmfffffeyedkz.
    ..kmmmmmmmymmkz.
    ...kkkkkkkekkzz.
    ....zzzzzzkzzz..
    ...........z....]],
}

sprite "scroll" {
  [[
    ................
    ...kkkkkkkkkk...
    ..kffwwwwfffek..
    .kfedfffffeeedk.
    .kfddeeeeeddckzz
    ..kkfwffffffekz.
    ...kfbbfbbbfekz.
    ...kfffffffeekz.
    ...kfbbbfbbfekz.
    ...kfffffffeekz.
    ..kkfbbffRreekz.
    .kfwwwfffrmedkz.
    kfeefffeeeedkzz.
    .kddddddddckzz..
    ..kkkkkkkkkzz...
    ...zzzzzzzzz....]],
}

sprite "letter" {
  [[
    ................
    ................
    .kkkkkkkkkkkkk..
    kwwwwwwwwwwwffk.
    kwefwwwwwwwfefkz
    kwwefwwwwwfeffkz
    kwwweefwfeefffkz
    kwwwwfeRrefffekz
    kwwwfeRrrmeffekz
    kwwfeffrmffefekz
    kwfeffffffffeekz
    kfeeeeeeeeeeedkz
    .kkkkkkkkkkkkkzz
    ..zzzzzzzzzzzzz.
    ................
    ................]],
}

sprite "map" {
  [[
    ................
    .kkkkkkkkkkk....
    kfwwfeeefwwfkk..
    kfwffeeeffffeek.
    kfGGfeeefRfReekz
    kfGlGeeeffRfeekz
    kffGfedefRfReekz
    kfffbedebfffeekz
    kfbffbebffffeekz
    kfffUUeeffGGeekz
    kffUiUUeffGgeekz
    keeeUUddeeeeedkz
    .kkkkdddkkkkddkz
    ..zzzkkkzzzzkkzz
    ......zzz....zz.
    ................]],
}

sprite "skull" {
  [[
    ................
    ................
    .....kkkkkk.....
    ....kwwwww5k....
    ...kwwwwwww5k...
    ..kwwwwwwww55k..
    ..kwwwwwww554kz.
    ..kwkkkwwkkk4kz.
    ..kwkKkw5kKk4kz.
    ..k5wkww55k54kz.
    ...k5wwkk554kzz.
    ....kww5554kzz..
    ....kw4w454kz...
    .....kkkkkkzz...
    ......zzzzzz....
    ................]],
}
