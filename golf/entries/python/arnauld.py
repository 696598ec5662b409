def f(s):
 b,c,_=s=[4*min(int(c,36),10)for c in s];b+=c-32
 for n in s:b-=n+b>52
 return(b>12)*b