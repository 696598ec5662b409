package main

import (
	golfBufio "bufio"
	golfJSON "encoding/json"
	golfFmt "fmt"
	golfOS "os"
	golfReflect "reflect"
	golfStrings "strings"
)
{code}

func golfWritten(value golfReflect.Value) string {
	if number, ok := value.Interface().(interface{ IsInt64() bool }); ok { // one of math/big's
		return golfFmt.Sprint(number)
	}
	switch value.Kind() {
	case golfReflect.Interface, golfReflect.Ptr:
		if value.IsNil() {
			return "null"
		}
		return golfWritten(value.Elem())
	case golfReflect.Slice, golfReflect.Array:
		items := make([]string, value.Len())
		for i := range items {
			items[i] = golfWritten(value.Index(i))
		}
		return "[" + golfStrings.Join(items, ", ") + "]"
	}
	if text, err := golfJSON.Marshal(value.Interface()); err == nil {
		return string(text)
	}
	return `{"other": "a ` + value.Kind().String() + `"}`
}

// A call is a list with the watched position, and then a list of arguments for each step.
// The function's own types say how each argument is read.
func golfAnswer(call string) (answer string) {
	failure := "misfit: "
	defer func() {
		if cause := recover(); cause != nil {
			answer = failure + golfStrings.Replace(golfFmt.Sprint(cause), "\n", " ", -1)
		}
	}()
	var steps [][]golfJSON.RawMessage
	golfJSON.Unmarshal([]byte("["+call+"]"), &steps)
	results := []golfReflect.Value{golfReflect.ValueOf({function})}
	var watched int
	golfJSON.Unmarshal(steps[0][0], &watched)
	for _, step := range steps[1:] {
		failure = "misfit: "
		callee := results[0].Type()
		if len(step) != callee.NumIn() && !callee.IsVariadic() {
			panic("it takes another number of arguments")
		}
		var arguments []golfReflect.Value
		for i, text := range step {
			var argument golfReflect.Value
			if last := callee.NumIn() - 1; callee.IsVariadic() && i >= last {
				argument = golfReflect.New(callee.In(last).Elem())
			} else {
				argument = golfReflect.New(callee.In(i))
			}
			if err := golfJSON.Unmarshal(text, argument.Interface()); err != nil {
				panic(err)
			}
			arguments = append(arguments, argument.Elem())
		}
		failure = "error: "
		results = results[0].Call(arguments)
		if watched >= 0 {
			results = arguments[watched : watched+1]
		}
	}
	var written []string
	for _, result := range results {
		written = append(written, golfWritten(result))
	}
	if len(written) == 0 {
		return "null"
	} else if len(written) == 1 {
		return written[0]
	}
	return "[" + golfStrings.Join(written, ", ") + "]"
}

func main() {
	for lines := golfBufio.NewReader(golfOS.Stdin); ; {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		request := golfStrings.SplitN(line, "\t", 2)
		golfFmt.Println(request[0] + golfAnswer(request[1]))
	}
}
