"""The positions that `bench` searches: the start, and stages of self-play games."""

from plyworks.adapters.gess.notation import START

POSITIONS = (
    START,
    "1w1w4wwwww1ww2/www1w3ww1w1w1ww1/1w1w1wwwwwwww1w1w1/6ww10/6ww10/1w5w5w2w1/11w6/5w12/4w13/16b1/18/18/"
    "1b2b5b2b4/4bbb11/3b2b2b8/1bb2bbbbbbbb1b1b1/bb1b3bbb1b1b1bbb/1b5bbbbbb1b1b1 b",
    "1w1w4wwwww5/www1w3ww1w1ww3/1w7wwww3ww/4w1w7www1/18/1w4www1w2w2w1/18/18/18/18/18/18/1b2b8b2b1/18/9b8/"
    "1bb1b3bbbbb1b1b1/bb1b4bb1b1b1bbb/1b1b4bbbbb1b1b1 b",
    "3w3wwwwww1www1/8ww1w1w1w2/3w4wwwww1w3/4w13/8ww1w6/3ww5w2w2w1/18/18/18/18/18/2b3w11/2bbwww3b7/7bb9/"
    "6bbbb1bb5/7bbbbbb1b1b1/9b1b1b1bbb/5b3bbbb1b1b1 b",
    "3w4wwwww1w1w1/4w3ww1w1w1www/3w4wwwww1w1w1/18/7ww2w6/8w3b5/7w4bb4/18/18/3w14/18/1w16/3bbb4b2b2b1/"
    "bb2b13/18/10bbb3b1/4b5b1b1bbbb/3b6bbbb2b1 b",
    "8w3w3w1/8wwww4ww/7www1ww3w1/5ww2www6/3ww13/2w2w8w3/13w1w2/14w3/15bbb/9bb7/11w6/11w6/7b10/18/3b6b7/"
    "3b4b1bbb3b1/4b3b1b1bb4/3b4bbbbb1b3 b",
    "6wwww8/7w1w8/1w5www8/11ww5/11w1w4/6w2ww7/7bb1ww1w4/8b9/7b1b8/18/18/18/b9b4bb1/18/13b4/9bbbb5/"
    "9b1b1b4/6b2bbbb1b3 b",
    "7www4w3/7w1w3w4/7www8/18/18/18/18/18/18/7b7b2/14b3/18/1b13w2/18/18/9bbb6/9b1b6/3b5bbbb5 b",
)
