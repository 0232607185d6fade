"""Where the Sword Noir rules come from."""

POST = "https://swordsedgepublishing.ca/2011/03/10/sword-noir-sneak-peek-multiple-opponents/"
DICE = "https://swordsedgepublishing.ca/2010/07/20/sword-noir-resolutions-and-advancements/"
RANKS = "http://mostunreadblogever.blogspot.com/2011/06/tommys-take-on-sword-noir.html"
UPDATE = "http://swordsedgepublishing.ca/2011/04/17/updated-multiple-opponents-rules-an-example/"
OURS = "This project's ruling"
