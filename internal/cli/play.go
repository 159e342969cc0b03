package cli

import (
	"context"
	"fmt"
	"math"
	"net"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/rl2048/rl2048/agent/search"
	"github.com/rl2048/rl2048/internal/fault"
	"github.com/rl2048/rl2048/internal/player"
	"github.com/rl2048/rl2048/internal/web"
)

type playFlags struct {
	addr, out, labels string
	origins           []string
	maxDepth          int64
	timeout           time.Duration
	search            searchFlags
	rules             ruleFlags
}

func init() { commands = append(commands, newPlayCommand) }

func newPlayCommand() *cobra.Command {
	flags := &playFlags{maxDepth: 5}
	cmd := &cobra.Command{
		Use:   "play [AGENT]",
		Short: "Serve the play page and the move API",
		Long: `Serve a page on which to play with an agent's hints, watch it play, enter any
board, or review a game; and answer POST /v1/move. Without AGENT, the best one
for each board answers. With --out, write the page to a folder for any static host.`,
		Example: `  rl2048 play
  rl2048 play runs/quick --addr 127.0.0.1:8000 --allow-origin http://localhost:5173
  rl2048 play --out site --labels "Seed,Sprout,Leaf,Bud,Flower"`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return play(cmd, args, flags) },
	}
	cmd.Flags().StringVar(&flags.addr, "addr", "127.0.0.1:2048", "the `host:port` to listen on; port 0 picks a free one")
	cmd.Flags().StringVar(&flags.out, "out", "", "write the page to this `folder` instead of serving it")
	cmd.Flags().StringVar(&flags.labels, "labels", "", "`names` for the tiles from 2 upwards, separated by commas or lines")
	cmd.Flags().StringSliceVar(&flags.origins, "allow-origin", nil, "let pages from this `origin` use the server, or from any with '*'")
	addCount(cmd, &flags.maxDepth, "max-depth", 1, search.MaxDepth, "the deepest search that a request may ask for")
	cmd.Flags().DurationVar(&flags.timeout, "timeout", 5*time.Second, "the longest that a request may take")
	flags.search.add(cmd)
	flags.rules.add(cmd)
	for _, serverOnly := range []string{"addr", "allow-origin", "max-depth", "timeout", "cutoff", "downgrade"} {
		cmd.MarkFlagsMutuallyExclusive("out", serverOnly)
	}
	return cmd
}

func play(cmd *cobra.Command, names []string, flags *playFlags) error {
	request, err := openAdvice(cmd, names, &flags.search, &flags.rules)
	if err != nil {
		return err
	}
	defer request.agents.Close()
	agent, rules, options := request.named, request.rules, request.options
	adviser, err := player.NewAdviser(agent, rules, options)
	if err == nil && agent == nil {
		agent, err = adviser.First()
	}
	if err != nil {
		return err
	}
	// A request may ask for a depth at which the cutoff counts.
	printNotes(cmd, player.Agents{agent}.Notes(rules, search.Options{Depth: options.Depth, Cutoff: search.DefaultCutoff, Downgrade: options.Downgrade})...)
	api := web.API{
		Rules: rules, Advise: adviser.Ask,
		MaxDepth: max(int(flags.maxDepth), options.Depth), Timeout: flags.timeout,
	}
	page, withheld := describePage(agent, api, options, flags)
	largestTile := math.MaxInt // the server finds its own stand-ins
	if withheld == nil {
		largestTile = agent.Legs()[0].Model.LargestTile()
	}
	page.Others = append(page.Others, otherModels(page, agent.Name, largestTile, player.Shipped())...)
	if cmd.Flags().Changed("out") {
		return writePage(cmd, page, withheld, flags.out)
	}
	return servePage(cmd, page, api, flags)
}

func servePage(cmd *cobra.Command, page web.Page, api web.API, flags *playFlags) error {
	if flags.timeout <= 0 {
		return fault.Inputf("--timeout is %v: it must be above 0", flags.timeout)
	}
	origins, err := web.ParseOrigins(flags.origins)
	if err != nil {
		return fmt.Errorf("--allow-origin: %w", err)
	}
	site, err := web.NewSite(page)
	if err != nil {
		return err
	}
	listener, err := listen(flags.addr)
	if err != nil {
		return err
	}
	address, _ := listener.Addr().(*net.TCPAddr)
	host := address.IP.String()
	if address.IP.IsUnspecified() {
		host = "localhost"
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Play at http://%s/\n", net.JoinHostPort(host, strconv.Itoa(address.Port)))
	if !address.IP.IsLoopback() {
		fmt.Fprintln(cmd.ErrOrStderr(), "Other machines can reach this server, and it asks for no password.")
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "The agent is %s, and its API is POST /v1/move. Ctrl-C stops the server.\n", page.Agent)
	if err := web.Run(cmd.Context(), listener, web.Options{Site: site, API: api, Origins: origins}); err != nil {
		return err
	}
	return context.Cause(cmd.Context())
}

func listen(addr string) (net.Listener, error) {
	_, port, _ := net.SplitHostPort(addr)
	if _, err := strconv.ParseUint(port, 10, 16); err != nil {
		return nil, fault.Inputf("--addr is %.100q: it must be a host and a port, such as 127.0.0.1:2048", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another --addr", err)
	}
	return listener, nil
}
