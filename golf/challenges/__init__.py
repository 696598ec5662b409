"""What a challenge is, and how one is built from a golfer's files. Begin with `challenge`."""
