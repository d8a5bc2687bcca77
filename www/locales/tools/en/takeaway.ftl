# Taking exercises away from the studio, and opening them again.

take-hide = Hide the solution
take-all = Put all { $count } exercises in one zip
take-title = Name of the course
take-folder = Folder
take-folder-about = A zip of your own files, to keep, to edit and to grade with. A hidden solution stays in it.
take-link = Link
take-link-about = It carries this whole exercise, so there is nothing to upload.
take-embed = Embed code
take-embed-about = The same link, as HTML for a page of your own.
take-site = Static site
take-site-about = A zip to unpack on any web host.
take-scorm = SCORM package
take-scorm-about = A zip to upload as it is to Moodle, Canvas or another LMS, which then records the score.
take-working = Getting it ready…
take-downloaded = { $file } has gone to your downloads.
take-link-length = Characters in this link: { $count }. Some mail and chat programs cut a long one, so try it once it is sent.
take-link-try = Open it in a new tab
take-link-private = This leads to the site that you are on, which is on your own computer or inside an LMS. Your learners may not reach it. Make it in the studio of a public site, or take a static site or a SCORM package.
open-files = Open a zip or files
open-folder = Open a folder
open-drop = Or drop here an exercise's folder, a site or a SCORM package.
open-paste = An exercise's link or embed code
open-link = Open the link
open-too-much = That is more than { $files } files or { $megabytes } MB. Choose only the exercises' own folder or zip.
