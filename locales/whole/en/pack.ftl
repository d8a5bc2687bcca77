# Lessons as zips and links, and opening those again.

pack-broken = Learners can't be given this until it is mended. { $problem }
pack-same-id = Two exercises are named { $id }. Give one of them another name.
pack-path = "{ $path }" is not the path of a file inside an exercise's folder.
pack-solution-stays = Answers to { $ids } are checked against the solution. So it is out of view, but a learner who searches the files can find it.
pack-hidden-anyway = The solution of { $id } is hidden all the same, since its exercise.toml says hide_solution = true.
zip-unwritten = The zip could not be made: { $detail }
zip-unreadable = { $file } can't be unzipped. It is damaged, has a password, or is not an ordinary zip.
zip-too-large = With { $file }, there is more to unzip than { $files } files or { $megabytes } MB.
link-would-be-too-long = This exercise is too large for a link, which holds { $characters } characters, or { $megabytes } MB of files. Images take the most room. A static site or a SCORM package will hold it.
link-too-long = This link is too long to be opened. The limit is { $characters } characters, or { $megabytes } MB of files.
link-no-lesson = This is not a link that carries an exercise. Such a link has "#lesson=" in it.
link-cut-short = This link has been cut short, so its exercise is not all there. Copy the whole link, or ask for it again.
link-damaged = This link has been changed on its way, so its exercise can't be read. Ask for it again.
link-newer = A newer release of the playground made this link. Open it on the site that it came from.
open-nothing = There is no exercise here. Give a folder with an exercise.toml, a packed site or SCORM package, a zip of any of those, or a site's lessons/ID.json.
open-not-lesson = { $file } is damaged, or is not an exercise from a packed site ({ $detail }).
open-no-solution = The solution of { $id } was left out when this was made. Answers can still be graded. To have the solution, open the exercise's own folder.
open-same-id = { $place } is left out: another exercise named { $id } has been opened.
open-named = These files had no folder whose name could be an id, so the exercise is named { $id }. Learners' work is found by the id that they were given.
open-ignored = These are not files of an exercise, and are left out of { $id }: { $paths }
open-not-utf8 = { $file } is not UTF-8 text. Save it again with the encoding UTF-8.
