# The driver for programs, loaded with -r into a real run of the entry, flags and all.
# It forks for each input before Ruby has read the entry, and the child returns to run it.
# Its arguments are the facts about the entry.

require_relative "channel"

module Golf
  class Programs < Channel
    # Returns only in a child, whose stdin and arguments are then those of one input.
    def serve(facts)
      script = open_script
      script_start = script&.sysseek(0, :CUR)
      GC.start # so that each child need not
      while true
        verb, lines = request
        next reply("r#{facts}") if verb == "load"
        lines.each do |line|
          input, *arguments = words_in(line)
          self.stdin = input
          script&.sysseek(script_start)
          child = fork
          if child.nil?
            ARGV.replace(arguments)
            return
          end
          status = Process::Status.wait(child) # which leaves $? unset
          has_left_files = !Dir.empty?(".")
          reply(has_left_files ? "u" : "x#{ending(status)}")
        end
      end
    end

    private

    # Returns the stdin and the arguments in a line such as "x3937 x2d61".
    def words_in(line)
      line.split(" ").map { |word| [word.delete_prefix("x")].pack("H*").force_encoding("external") }
    end

    # Ruby may have the entry's file open already, and then the children share their place in it.
    def open_script
      file = ObjectSpace.each_object(File).find { |each| !each.closed? && each.path == $0 }
      IO.for_fd(file.fileno, autoclose: false) if file
    end
  end
end

Golf::Programs.new.serve(["parallel", *ARGV].join(" "))
Object.__send__(:remove_const, :Golf) # so that the entry finds no trace of the driver
