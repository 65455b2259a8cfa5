-- The interface's icons: what a click will do, the bag, and an achievement won and not yet won.

sprite "icon_look" {
  [[
    ...........
    ...........
    ...kkkkk...
    .kkwwwwwkk.
    kwwwUuUwwwk
    kwwwukuwwwk
    k5wwUuUww5k
    .kk55555kk.
    ...kkkkk...
    ...........
    ...........]],
}

sprite "icon_take" {
  [[
    ....kkk....
    ..kkkwkkk..
    ..kwkwkwkk.
    ..kwkwkwkwk
    kkkwkwkwkwk
    kwkwwwwwwwk
    kwwwwwwwwwk
    .kwwwwwww5k
    ..kwwwww5k.
    ...k5555k..
    ...kkkkkk..]],
}

sprite "icon_use" {
  [[
    ....kkk....
    .kkkkwkkkk.
    .kwkwwwkwk.
    .kkwwwwwkk.
    kkwwkkkwwkk
    kwwwk.kww5k
    kkwwkkkw5kk
    .kkwwww5kk.
    .kwk555k5k.
    .kkkk5kkkk.
    ....kkk....]],
}

sprite "icon_talk" {
  [[
    ...........
    .kkkkkkkkk.
    kwwwwwwwwwk
    kwwwwwwwwwk
    kwwkwkwkwwk
    kwwwwwwwwwk
    k5wwwww555k
    .kkww5kkkk.
    ..kw5k.....
    ..k5k......
    ..kk.......]],
}

sprite "icon_exit" {
  [[
    ....kkkkkkk
    ....keeeeek
    ...kkkaaaek
    kkkkykkaaek
    kyyyyykkaek
    kyyyyyykaek
    koooookkaek
    kkkkokkaaek
    ...kkkaaaek
    ....keaaaek
    ....kkkkkkk]],
}

sprite "icon_star" {
  [[
    .....k.....
    ....kyk....
    ....kyk....
    kkkkywykkkk
    kyyywwyyyok
    .kyyyyyyok.
    ..kyyyyok..
    ..kyyoyok..
    .kyookoook.
    .kokk.kkok.
    .kk.....kk.]],
}

sprite "icon_no_star" {
  [[
    .....k.....
    ....k2k....
    ....k2k....
    kkkk222kkkk
    k222222221k
    .k2222221k.
    ..k22221k..
    ..k22121k..
    .k211k111k.
    .k1kk.kk1k.
    .kk.....kk.]],
}

sprite "icon_bag" {
  [[
    ................
    .....kkkkkk.....
    ....kcckkcck....
    ....kck..kck....
    ..kkkkkkkkkkkk..
    .keeeeeeeeeeddk.
    .kedddddddddcck.
    .kedddddddddcck.
    .kcddddkkdddcbk.
    .kbkkkkyykkkkbk.
    .kdcccbyobcccbk.
    .kdcccckkccccbk.
    .kdccccccccccbk.
    .kcbbbbbbbbbbak.
    ..kkkkkkkkkkkk..
    ................]],
}
