// Breaks texts into lines. An SVG needs them as text, so they are handed back and not set.
#let job = json(bytes(sys.inputs.job))
#set text(font: job.fonts, size: 1pt, weight: if job.bold { 700 } else { 400 })
// These are as wide in every font. This machine may have none for them, but an SVG's reader will.
#show regex("[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}、-〿！-｠]"): box(width: 1em)
#show regex("\p{Emoji_Presentation}"): box(width: 1.25em)

#let ems(words) = measure(words).width.pt()

#let lines(paragraph) = {
  let (found, used) = ((), calc.inf)
  for word in paragraph.split() {
    // A word longer than a line may break between any two syllables.
    let pieces = if ems(word) > job.room { word.clusters() } else { (word,) }
    for (index, piece) in pieces.enumerate() {
      let gap = if index == 0 { ems("\u{a0}") } else { 0 }
      used += gap + ems(piece)
      if used > job.room {
        found.push(piece)
        used = ems(piece)
      } else {
        found.last() += if index == 0 { " " } + piece
      }
    }
  }
  found
}

#context [#metadata(job.texts.map(lines)) <lines>]
#context [#metadata(ems(job.texts.first())) <width>]
