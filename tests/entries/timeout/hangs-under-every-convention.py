def f(*s):
 while 1:0