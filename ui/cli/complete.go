package cli

import (
	"github.com/spf13/cobra"

	"pagepair/core/handover"
	"pagepair/core/pixeldiff"
	"pagepair/core/probe"
	"pagepair/core/project"
	"pagepair/core/result"
)

// completeValues lets a shell complete those flags of a command that take one of a few words.
func completeValues(cmd *cobra.Command) {
	for flag, values := range map[string]cobra.CompletionFunc{
		"algorithm": oneOf(probe.All()...),
		"tolerance": oneOf(pixeldiff.Tolerances()...),
		"oracle":    oneOf(project.App{}.AllOracles()...),
		"side":      oneOf(result.Staging, result.Production),
		"ci":        oneOf(handover.Systems()...),
	} {
		_ = cmd.RegisterFlagCompletionFunc(flag, values) // fails only for a flag that the command lacks
	}
}

func oneOf[S ~string](values ...S) cobra.CompletionFunc {
	var words []string
	for _, value := range values {
		words = append(words, string(value))
	}
	return cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)
}
