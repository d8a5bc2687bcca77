# What an author is told about a lesson's languages, its sections, its comments, its images and its hidden solution.

verify-no-solution = This copy was published without its solution. Verify the author's own folder.
discussion-left-out = The discussion of { $ids } is left out, since it has code, an image or words from the solution.
image-missing = The lesson's folder has no image { $name }.
image-remote = { $name } is not shown, since a lesson fetches nothing. Put the image in the lesson's folder.
image-outside = { $name } is outside the lesson's folder. Put the image in that folder, and give its path from there.
image-kind = "{ $name }" is not the name of a PNG, JPEG, GIF, WebP or SVG file.
image-damaged = { $name } is not an image that a browser can show. Export it again. An SVG needs its xmlns attribute.
image-too-large = { $name } is larger than { $limit } MB. Make it smaller.
image-no-room = With { $name }, the images of this text come to more than { $limit } MB. Make them smaller, or show fewer.
section-dialect = "{ $name }" is not a dialect. After "in", write all, or any of { $choices }.
section-no-dialect = Name the dialects that this section is for, as in "<!-- in tsql mysql -->", or write "<!-- in all -->".
section-in-quiz = A quiz has no dialect, so it can't have a section for one. Name the dialect in the text.
section-in-block = A section can't start inside a block of code. Close the block, and write one for each dialect.
verify-in-dialect = { $problem } ({ $dialect })
verify-block-runs = This block is fenced as "sql fails", but it runs with no error.
comment-unused = No starter, solution or given file has this comment: { $comment }
comment-unsafe = A translation of this comment would change the code. Leave out dollar quotes and Jinja's tags.
comment-untranslated = This comment has no translation for "{ $language }": { $comment }
