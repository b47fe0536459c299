// Pages that are already laid out: the art of each as SVG, and its lines of text.
#let job = json(bytes(sys.inputs.job))
#set document(title: job.title, date: none)
#set text(font: job.fonts, top-edge: "baseline", bottom-edge: "baseline")
#for sheet in job.pages {
  page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0mm, {
    place(image(bytes(sheet.art), format: "svg", width: 100%, height: 100%))
    for line in sheet.lines {
      set text(size: line.size * 1mm, weight: if line.bold { 700 } else { 400 }, fill: rgb(line.colour))
      place(dx: line.x * 1mm, dy: line.y * 1mm, context {
        let width = measure(line.text).width
        let indent = if line.centred { (line.room * 1mm - width) / 2 } else { 0mm }
        move(dx: indent, box(width: width + 1mm, line.text))
      })
    }
  })
}
