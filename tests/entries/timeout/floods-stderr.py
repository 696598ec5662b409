import sys
def f(s):
 while 1:sys.stderr.write('x'*9999)