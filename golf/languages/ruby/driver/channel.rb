# A driver's end of the protocol in docs/drivers.md.
# It never reads by lines or prints, so no flag bears on it, and $. and $_ stay the entry's.

module Golf
  class Channel
    STDERR_PART = 2048 # bytes that are kept from each end; the protocol allows twice as many

    # Moves the requests and the replies off the standard streams.
    # The entry is left nameless files for stdin and stderr.
    def initialize
      @requests = STDIN.dup.binmode
      @replies = STDOUT.dup.binmode
      @replies.sync = true
      @stdin = nameless_file(STDIN, "r")
      @stderr = nameless_file(STDERR, "a")
      @mark = take_line
    end

    # Returns the next request's verb and its lines.
    def request
      verb, size = take_line.split(" ")
      [verb, @requests.read(size.to_i).force_encoding("UTF-8").split("\n")]
    end

    def reply(text)
      STDOUT.flush unless STDOUT.closed?
      @replies.write("#{@mark}:#{text}#{@mark};")
    end

    def stdin=(data)
      size = @stdin.pwrite(data, 0)
      @stdin.truncate(size)
      STDIN.sysseek(0)
    end

    # Returns how a child ended: its exit code or minus its signal, and then its stderr.
    def ending(status)
      code = status.exitstatus || -status.termsig
      "#{code}\n#{take_stderr}"
    end

    private

    # The process ends when the requests do.
    def take_line
      line = +""
      until line.end_with?("\n")
        character = @requests.read(1)
        exit!(0) if character.nil?
        line << character
      end
      line.chop
    end

    # Empties stderr, and returns its start and its end. The cause of an error may be at either,
    # since a backtrace follows it, and the entry's own text precedes it.
    def take_stderr
      size = @stderr.size
      return "" if size == 0
      text = @stderr.pread(STDERR_PART, 0)
      if size > STDERR_PART
        last_part_start = [STDERR_PART, size - STDERR_PART].max
        text += @stderr.pread(STDERR_PART, last_part_start)
      end
      @stderr.truncate(0)
      text
    end

    # Puts a file with no name behind a standard stream, and returns the driver's end of it.
    def nameless_file(stream, mode)
      file = File.open("stream", "w+b")
      was_sync = stream.sync
      other_end = IO.new(IO.sysopen("stream", mode), mode) # a File would change the stream's class
      stream.reopen(other_end)
      stream.sync = was_sync
      other_end.close
      File.delete("stream")
      file
    end
  end
end
