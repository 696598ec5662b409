import time
time.sleep(99)
lambda s:0