// Every word of a job, to find out whether the fonts have all of its letters.
#let job = json(bytes(sys.inputs.job))
#set text(font: job.fonts)
#job.words.join(" ")
