package table

import (
	"strings"
	"testing"
)

func BenchmarkSplit(b *testing.B) {
	const row = "CMT,2014-01-09 20:45:25,2014-01-09 20:52:31,1,0.69999999999999996,-73.99,40.73,1,N,CRD,6.5,0.5,0.5,0,8.9"
	for name, line := range map[string]string{"plain": row, "quoted": `"` + strings.ReplaceAll(row, ",", `","`) + `"`} {
		b.Run(name, func(b *testing.B) {
			text := append(make([]byte, 0, defaultBlockBytes+padding), strings.Repeat(line+"\r\n", defaultBlockBytes/(len(line)+2))...)
			b.SetBytes(int64(len(text)))
			var block Block
			for b.Loop() {
				block.take(text, ',', hasQuote(text))
				block.split(false, new(rowRules))
			}
		})
	}
}
