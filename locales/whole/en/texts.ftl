# What an author is told about a lesson's languages, its images and its hidden solution.

verify-no-solution = This copy was published without its solution. Verify the author's own folder.
discussion-left-out = The discussion of { $ids } is left out, since it has code, an image or words from the solution.
image-missing = The lesson's folder has no image { $name }.
image-remote = { $name } is not shown, since a lesson fetches nothing. Put the image in the lesson's folder.
image-outside = { $name } is outside the lesson's folder. Put the image in that folder, and give its path from there.
image-kind = "{ $name }" is not the name of a PNG, JPEG, GIF, WebP or SVG file.
image-damaged = { $name } is not an image that a browser can show. Export it again. An SVG needs its xmlns attribute.
image-too-large = { $name } is larger than { $limit } MB. Make it smaller.
image-no-room = With { $name }, the images of this text come to more than { $limit } MB. Make them smaller, or show fewer.
