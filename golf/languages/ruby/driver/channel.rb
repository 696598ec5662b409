# A driver's end of the protocol in docs/drivers.md.
# It never reads by lines or prints, so no flag bears on it, and $. and $_ stay the entry's.

module Golf
  class Channel
    STDERR_LIMIT = 4096

    # Leaves the entry nameless files for stdin and stderr.
    def initialize
      @requests, @replies = STDIN.dup.binmode, STDOUT.dup.binmode
      @replies.sync = true
      @stdin, @stderr = nameless_file(STDIN, "r"), nameless_file(STDERR, "a")
      @mark = take_line
    end

    # The verb and the lines.
    def request
      verb, size = take_line.split(" ")
      [verb, @requests.read(size.to_i).force_encoding("UTF-8").split("\n")]
    end

    def reply(text)
      STDOUT.flush unless STDOUT.closed?
      @replies.write("#{@mark}:#{text}#{@mark};")
    end

    def stdin=(data)
      @stdin.truncate(@stdin.pwrite(data, 0))
      STDIN.sysseek(0)
    end

    def ending(status)
      "#{status.exitstatus || -status.termsig}\n#{take_stderr}"
    end

    private

    def take_line
      line = +""
      line << (@requests.read(1) || exit!(0)) until line.end_with?("\n")
      line.chop
    end

    # Its start and its end: a backtrace follows the cause, and the entry's text precedes it.
    def take_stderr
      size, half = @stderr.size, STDERR_LIMIT / 2
      return "" if size == 0
      text = @stderr.pread(half, 0)
      text += @stderr.pread(half, [half, size - half].max) if size > half
      @stderr.truncate(0)
      text
    end

    def nameless_file(stream, mode)
      file = File.open("stream", "w+b")
      was_sync = stream.sync
      reader = IO.new(IO.sysopen("stream", mode), mode) # a File would change the stream's class
      stream.reopen(reader).sync = was_sync
      reader.close
      File.delete("stream")
      file
    end
  end
end
