def n(s):
 a,b,c=[min('A23456789TJQK'.index(x)+1,10)for x in s];d=21-a-b
 return(d<10)*(52-4*d-(a>d)-(b>d)-(c>d))
R='A23456789TJQK';A=iter([n(a+b+c)for a in R for b in R for c in R])
lambda s:next(A)