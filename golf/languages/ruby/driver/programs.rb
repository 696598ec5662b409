# The driver for programs, loaded with -r into a real run of the entry, flags and all.
# It forks for each input before Ruby has read the entry, and the child returns to run it.
# Its arguments are the facts about the entry.

require_relative "channel"

module Golf
  class Programs < Channel
    # Returns only in a child.
    def serve(facts)
      script = open_script
      start = script&.sysseek(0, :CUR)
      GC.start # so that each child need not
      while true
        verb, lines = request
        next reply("r#{facts}") if verb == "load"
        lines.each do |line|
          self.stdin, *arguments = line.split(" ").map { |word| [word[1..]].pack("H*") }
          script&.sysseek(start)
          child = fork or return ARGV.replace(arguments.each { |data| data.force_encoding("external") })
          status = Process::Status.wait(child) # which leaves $? unset
          reply(Dir.empty?(".") ? "x#{ending(status)}" : "u")
        end
      end
    end

    private

    # Ruby may have the entry's file open already, and then the children share their place in it.
    def open_script
      file = ObjectSpace.each_object(File).find { |file| !file.closed? && file.path == $0 }
      IO.for_fd(file.fileno, autoclose: false) if file
    end
  end
end

Golf::Programs.new.serve(["parallel", *ARGV].join(" "))
Object.__send__(:remove_const, :Golf)
